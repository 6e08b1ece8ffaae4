tosapool_add_layer(Support
  SOURCES Buffer.cpp Casts.cpp Driver.cpp Emitter.cpp Explain.cpp GenericOps.cpp
          Index.cpp Loops.cpp Reason.cpp ScalarMap.cpp Sources.cpp Storage.cpp
          Target.cpp Tensors.cpp)
tosapool_add_layer(Analysis
  USES Support
  SOURCES Constants.cpp Constraints.cpp Evaluator.cpp Monotony.cpp Motion.cpp
          SizeProver.cpp)
tosapool_add_layer(Dialect
  USES Analysis Support
  SOURCES AxisGeometry.cpp AxisTile.cpp Canonicalize.cpp Layout.cpp
          MixedWindow.cpp Numbering.cpp Placing.cpp PoolDialect.cpp
          PoolGeometry.cpp PoolOps.cpp PoolSpec.cpp Rules.cpp Syntax.cpp
          Tiler.cpp Tiling.cpp TosaAdaptivePools.cpp ValueBounds.cpp
          Versions.cpp)
tosapool_add_layer(Neighbors
  USES Analysis Dialect Support
  SOURCES LinalgBody.cpp NanMode.cpp Neighbors.cpp StablehloNeighbors.cpp
          TensorNeighbors.cpp TosaNeighbors.cpp)
tosapool_add_layer(Transforms
  USES Analysis Dialect Neighbors Support
  SOURCES FuseBorders.cpp FuseConcats.cpp FuseElementwise.cpp
          FusePermutations.cpp FuseReductions.cpp FuseScaling.cpp
          FusionRules.cpp PoolFuse.cpp Elementwise/Algebra.cpp
          Elementwise/Expression.cpp Elementwise/Extrema.cpp
          Elementwise/Fusion.cpp Elementwise/Scratch.cpp
          Elementwise/Simplify.cpp Elementwise/Step.cpp
          Elementwise/TosaCopy.cpp)
tosapool_add_layer(Reductions
  USES Analysis Dialect Support
  SOURCES ArgMaxReduction.cpp FloatSum.cpp IntegerAverage.cpp MaxReduction.cpp
          NormReduction.cpp OrderKey.cpp Powers.cpp Reduction.cpp
          SumReduction.cpp)
tosapool_add_layer(Conversion/ToPoolCommon
  USES Dialect Support
  SOURCES FrontEndPass.cpp OnnxReader.cpp PoolBuilder.cpp UnpoolBuilder.cpp
          Unregistered.cpp)
tosapool_add_layer(Conversion/TosaToPool
  USES Analysis Dialect Neighbors Support ToPoolCommon
  SOURCES ShapeReader.cpp TFLiteReader.cpp TosaReader.cpp TosaToPool.cpp)
tosapool_add_layer(Conversion/OnnxToPool
  USES Support ToPoolCommon
  SOURCES OnnxToPool.cpp Reductions.cpp)
tosapool_add_layer(Conversion/TorchToPool
  USES Dialect Support ToPoolCommon
  SOURCES AtenReader.cpp Bridges.cpp Parameters.cpp TorchToPool.cpp Unpools.cpp
          ValueTensor.cpp)
tosapool_add_layer(Conversion/StablehloToPool
  USES Analysis Dialect Neighbors Support ToPoolCommon Transforms
  SOURCES ReduceWindow.cpp StablehloToPool.cpp)
tosapool_add_layer(Conversion/LinalgToPool
  USES Analysis Dialect Neighbors Support ToPoolCommon Transforms
  SOURCES IndexingMaps.cpp LinalgToPool.cpp)
tosapool_add_layer(Conversion/FromPoolCommon
  USES Analysis Dialect Reductions Support
  SOURCES Checks.cpp Job.cpp Lowering.cpp Scan.cpp Unpool.cpp)
tosapool_add_layer(Conversion/PoolToLinalg
  USES Dialect FromPoolCommon Reductions Support
  SOURCES Chain.cpp ChainCost.cpp LinalgPlan.cpp NamedForm.cpp NamedOps.cpp
          PoolToLinalg.cpp)
tosapool_add_layer(Conversion/PoolToVector
  USES Analysis Dialect FromPoolCommon Reductions Support
  SOURCES FlatPool.cpp PoolToVector.cpp Axis/AxisReducer.cpp Axis/Band.cpp
          Axis/Chains.cpp Axis/Slice.cpp Axis/Span.cpp Axis/StateBuilder.cpp
          Kernels/Flushing.cpp Kernels/FoldKernel.cpp Kernels/ImageGroup.cpp
          Kernels/Kernel.cpp Kernels/LineKernel.cpp Kernels/LoopKernel.cpp
          Kernels/Magnitudes.cpp Kernels/Pixel.cpp Kernels/Roll.cpp
          Kernels/RollKernel.cpp Kernels/RowLanes.cpp Kernels/ScalarKernel.cpp
          Kernels/StripKernel.cpp Kernels/SweepKernel.cpp Kernels/TileKernel.cpp
          Kernels/WalkKernel.cpp Memory/Chunks.cpp Memory/Edges.cpp
          Memory/Placement.cpp Memory/Tasks.cpp Memory/View.cpp
          Plan/KernelPlan.cpp Plan/VectorPlan.cpp)
tosapool_add_layer(Conversion/ToLLVM
  USES Analysis Support
  SOURCES CheckDescriptors.cpp CheckLowerable.cpp CheckOverlap.cpp
          ExpandCopies.cpp ExpandFP8.cpp ExpandMath.cpp FoldReshapes.cpp
          FreeEarly.cpp InlineScopes.cpp KeepFloatMax.cpp KeepLoopsRolled.cpp
          LimitOptimizer.cpp LowerAsserts.cpp LowerBranches.cpp
          MoveBF16AsBits.cpp NarrowIndices.cpp PlaceTensors.cpp
          PrepareBareMetal.cpp PrepareModule.cpp SizeFunction.cpp
          State32BitLayout.cpp TakePointers.cpp UseStack.cpp UseWordLanes.cpp
          VerifyLowered.cpp)
tosapool_add_layer(Pipelines
  USES Support
  SOURCES LowerToLLVM.cpp Pipelines.cpp Registration.cpp)

get_property(objects GLOBAL PROPERTY TOSAPOOL_OBJECTS)
# The C API needs MLIR's, which no opt tool has, so the plugin leaves it out.
add_library(TosaPool STATIC ${objects} CAPI/CAPI.cpp)
tosapool_set_compile_options(TosaPool)
add_library(TosaPool::TosaPool ALIAS TosaPool)
target_compile_features(TosaPool INTERFACE cxx_std_17)
target_include_directories(TosaPool SYSTEM INTERFACE
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
  "$<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>")
tosapool_link_mlir(TosaPool)
