tosapool_add_layer(Support
  SOURCES Buffer.cpp Constants.cpp Elements.cpp Elementwise.cpp Emitter.cpp
          Index.cpp Loops.cpp Reason.cpp SizeProver.cpp Storage.cpp Tensors.cpp)
tosapool_add_layer(Dialect
  USES Support
  SOURCES AxisGeometry.cpp Canonicalize.cpp Layout.cpp MixedWindow.cpp
          PoolDialect.cpp PoolGeometry.cpp PoolOps.cpp PoolSpec.cpp Rules.cpp
          Syntax.cpp)
tosapool_add_layer(Driver
  USES Support
  SOURCES Driver.cpp Explain.cpp)
tosapool_add_layer(Tosa
  USES Support
  SOURCES AdaptivePools.cpp NanMode.cpp ShapeReader.cpp)
tosapool_add_layer(Transforms
  USES Dialect Driver Support Tosa
  SOURCES FuseBorders.cpp FusePermutations.cpp FuseReductions.cpp
          FuseScaling.cpp FusionRules.cpp LinalgBody.cpp Neighbors.cpp
          PoolFuse.cpp TensorNeighbors.cpp TosaNeighbors.cpp)
tosapool_add_layer(Conversion/ToPoolCommon
  USES Dialect Driver Support
  SOURCES FrontEndPass.cpp OnnxReader.cpp PoolBuilder.cpp Unregistered.cpp)
tosapool_add_layer(Conversion/TosaToPool
  USES Dialect Support ToPoolCommon Tosa
  SOURCES TosaReader.cpp TosaToPool.cpp)
tosapool_add_layer(Conversion/OnnxToPool
  USES ToPoolCommon
  SOURCES OnnxToPool.cpp)
tosapool_add_layer(Conversion/TorchToPool
  USES Dialect Support ToPoolCommon
  SOURCES AtenReader.cpp Bridges.cpp Parameters.cpp TorchToPool.cpp
          ValueTensor.cpp)
tosapool_add_layer(Conversion/LinalgToPool
  USES Dialect Driver Support ToPoolCommon Transforms
  SOURCES LinalgToPool.cpp)
tosapool_add_layer(Conversion/FromPoolCommon
  USES Dialect Support
  SOURCES ArgMaxReduction.cpp Checks.cpp FloatSum.cpp IntegerAverage.cpp Job.cpp
          Lowering.cpp MaxReduction.cpp NormReduction.cpp OrderKey.cpp
          Reduction.cpp Scan.cpp SumReduction.cpp)
tosapool_add_layer(Conversion/PoolToLinalg
  USES Driver FromPoolCommon Support
  SOURCES LinalgPlan.cpp NamedForm.cpp NamedOps.cpp PoolToLinalg.cpp)
tosapool_add_layer(Conversion/PoolToVector
  USES Driver FromPoolCommon Support
  SOURCES Chunks.cpp DescribePlan.cpp Edges.cpp FoldKernel.cpp ImageGroup.cpp
          Kernel.cpp LineKernel.cpp LoopKernel.cpp PoolToVector.cpp Reducer.cpp
          Roll.cpp RollKernel.cpp RowLanes.cpp ScalarKernel.cpp Span.cpp
          StripKernel.cpp SweepKernel.cpp Tasks.cpp TileKernel.cpp
          VectorPlan.cpp VerticalPass.cpp View.cpp)
tosapool_add_layer(Pipelines
  USES Support
  SOURCES CheckDescriptors.cpp ExpandCopies.cpp ExpandFP8.cpp LowerAsserts.cpp
          LowerToLLVM.cpp Pipelines.cpp Registration.cpp VerifyLowered.cpp)

get_property(objects GLOBAL PROPERTY TOSAPOOL_OBJECTS)
add_library(TosaPool STATIC ${objects})
add_library(TosaPool::TosaPool ALIAS TosaPool)
target_compile_features(TosaPool INTERFACE cxx_std_17)
target_include_directories(TosaPool SYSTEM INTERFACE
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
  "$<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>")
tosapool_link_mlir(TosaPool)
