tosapool_add_layer(Support
  SOURCES Elementwise.cpp Emitter.cpp Index.cpp Storage.cpp)
tosapool_add_layer(Dialect
  USES Support
  SOURCES AxisGeometry.cpp PoolDialect.cpp PoolOps.cpp Rules.cpp)
tosapool_add_layer(Driver
  USES Dialect Support
  SOURCES Driver.cpp)
tosapool_add_layer(Conversion/ToPoolCommon
  USES Dialect Driver Support
  SOURCES OnnxReader.cpp PoolBuilder.cpp Unregistered.cpp)
tosapool_add_layer(Conversion/TosaToPool
  USES Dialect Driver Support ToPoolCommon
  SOURCES TosaToPool.cpp)
tosapool_add_layer(Conversion/OnnxToPool
  USES Dialect Driver Support ToPoolCommon
  SOURCES OnnxToPool.cpp)
tosapool_add_layer(Conversion/TorchToPool
  USES Dialect Driver Support ToPoolCommon
  SOURCES AtenReader.cpp TorchToPool.cpp ValueTensor.cpp)
tosapool_add_layer(Conversion/FromPoolCommon
  USES Dialect Driver Support
  SOURCES Average.cpp Layouts.cpp OrderKey.cpp PoolGeometry.cpp)
tosapool_add_layer(Conversion/PoolToLinalg
  USES Dialect Driver FromPoolCommon Support
  SOURCES Indices.cpp NamedPooling.cpp PoolToLinalg.cpp)
tosapool_add_layer(Conversion/PoolToVector
  USES Dialect Driver FromPoolCommon Support
  SOURCES DirectKernel.cpp Kernel.cpp Loops.cpp MaxReduction.cpp
          PackedKernel.cpp PoolToVector.cpp SeparableKernel.cpp Span.cpp
          SumReduction.cpp)
tosapool_add_layer(Pipelines
  USES Support
  SOURCES Pipelines.cpp)

get_property(objects GLOBAL PROPERTY TOSAPOOL_OBJECTS)
add_library(TosaPool STATIC ${objects})
add_library(TosaPool::TosaPool ALIAS TosaPool)
target_compile_features(TosaPool INTERFACE cxx_std_17)
target_include_directories(TosaPool SYSTEM INTERFACE
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
  "$<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>")
tosapool_link_mlir(TosaPool)
