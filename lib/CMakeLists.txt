tosapool_add_layer(Support
  SOURCES Buffer.cpp Casts.cpp Emitter.cpp GenericOps.cpp Index.cpp Loops.cpp
          Tensors.cpp)
tosapool_add_layer(Diagnostics
  SOURCES Explain.cpp Reason.cpp)
tosapool_add_layer(Readers
  USES Support
  SOURCES Constants.cpp Storage.cpp Stores.cpp)
tosapool_add_layer(Prover
  USES Support
  SOURCES SizeProver.cpp)
tosapool_add_layer(Dialect
  USES Diagnostics Prover Readers Support
  SOURCES AxisGeometry.cpp AxisTile.cpp Canonicalize.cpp Layout.cpp
          MixedWindow.cpp Numbering.cpp PoolDialect.cpp PoolGeometry.cpp
          PoolOps.cpp PoolSpec.cpp Rules.cpp ScalarMap.cpp Syntax.cpp Tiling.cpp
          ValueBounds.cpp Versions.cpp)
tosapool_add_layer(Driver
  USES Diagnostics
  SOURCES Driver.cpp)
tosapool_add_layer(Tosa
  USES Diagnostics Readers Support
  SOURCES AdaptivePools.cpp NanMode.cpp ShapeReader.cpp)
tosapool_add_layer(Transforms
  USES Diagnostics Dialect Driver Prover Readers Support Tosa
  SOURCES FuseBorders.cpp FuseConcats.cpp FuseElementwise.cpp
          FusePermutations.cpp FuseReductions.cpp FuseScaling.cpp
          FusionRules.cpp LinalgBody.cpp Neighbors.cpp PoolFuse.cpp
          TensorNeighbors.cpp TosaNeighbors.cpp Elementwise/Algebra.cpp
          Elementwise/Evaluator.cpp Elementwise/Expression.cpp
          Elementwise/Extrema.cpp Elementwise/Fusion.cpp
          Elementwise/Monotony.cpp Elementwise/Scratch.cpp
          Elementwise/Simplify.cpp Elementwise/Step.cpp Elementwise/TosaCopy.cpp)
tosapool_add_layer(Conversion/ToPoolCommon
  USES Diagnostics Dialect Driver Readers Support
  SOURCES FrontEndPass.cpp OnnxReader.cpp PoolBuilder.cpp UnpoolBuilder.cpp
          Unregistered.cpp)
tosapool_add_layer(Conversion/TosaToPool
  USES Dialect Readers Support ToPoolCommon Tosa
  SOURCES TFLiteReader.cpp TosaReader.cpp TosaToPool.cpp)
tosapool_add_layer(Conversion/OnnxToPool
  USES Readers Support ToPoolCommon
  SOURCES OnnxToPool.cpp Reductions.cpp)
tosapool_add_layer(Conversion/TorchToPool
  USES Diagnostics Dialect Readers Support ToPoolCommon
  SOURCES AtenReader.cpp Bridges.cpp Parameters.cpp TorchToPool.cpp Unpools.cpp
          ValueTensor.cpp)
tosapool_add_layer(Conversion/LinalgToPool
  USES Diagnostics Dialect Support ToPoolCommon Transforms
  SOURCES IndexingMaps.cpp LinalgToPool.cpp)
tosapool_add_layer(Conversion/FromPoolCommon
  USES Diagnostics Dialect Readers Support
  SOURCES ArgMaxReduction.cpp Checks.cpp Destinations.cpp FloatSum.cpp
          IntegerAverage.cpp Job.cpp Lowering.cpp MaxReduction.cpp
          NormReduction.cpp OrderKey.cpp Powers.cpp Reduction.cpp Scan.cpp
          SumReduction.cpp Unpool.cpp)
tosapool_add_layer(Conversion/PoolToLinalg
  USES Diagnostics Driver FromPoolCommon Support
  SOURCES LinalgPlan.cpp NamedForm.cpp NamedOps.cpp PoolToLinalg.cpp)
tosapool_add_layer(Conversion/PoolToVector
  USES Diagnostics Dialect Driver FromPoolCommon Prover Readers Support
  SOURCES FlatPool.cpp PoolToVector.cpp ScalarKernel.cpp VectorPlan.cpp
          AlongChannels/LoopKernel.cpp AlongChannels/Pixel.cpp
          AlongChannels/StripKernel.cpp AlongChannels/SweepKernel.cpp
          AlongChannels/TileKernel.cpp AlongChannels/Walk.cpp
          AlongRows/LineKernel.cpp
          AlongRows/Roll.cpp AlongRows/RollKernel.cpp AlongRows/RowLanes.cpp
          AlongWindow/FoldKernel.cpp AlongWindow/ImageGroup.cpp Common/Band.cpp
          Common/Chains.cpp Common/Chunks.cpp Common/Edges.cpp Common/Kernel.cpp
          Common/KernelPlan.cpp Common/Magnitudes.cpp Common/Placement.cpp
          Common/Slice.cpp Common/Span.cpp Common/StateBuilder.cpp
          Common/Target.cpp Common/Tasks.cpp Common/View.cpp)
tosapool_add_layer(Pipelines
  USES Support
  SOURCES CheckDescriptors.cpp ConvertToLLVM32.cpp ExpandCopies.cpp
          ExpandFP8.cpp FoldReshapes.cpp KeepFloatMax.cpp KeepLoopsRolled.cpp
          LowerAsserts.cpp LowerToLLVM.cpp NarrowIndices.cpp Pipelines.cpp
          PrepareBareMetal.cpp Registration.cpp UseStack.cpp VerifyLowered.cpp)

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
