# Compiled once, for both the library and the plugin.
add_library(TosaPoolObjects OBJECT
  Conversion/BackEnd/Average.cpp
  Conversion/BackEnd/Layouts.cpp
  Conversion/BackEnd/OrderKey.cpp
  Conversion/BackEnd/PoolGeometry.cpp
  Conversion/FrontEnd/PoolBuilder.cpp
  Conversion/FrontEnd/Storage.cpp
  Conversion/FrontEnd/Unregistered.cpp
  Conversion/OnnxToPool/OnnxReader.cpp
  Conversion/OnnxToPool/OnnxToPool.cpp
  Conversion/PoolToLinalg/Indices.cpp
  Conversion/PoolToLinalg/NamedPooling.cpp
  Conversion/PoolToLinalg/PoolToLinalg.cpp
  Conversion/PoolToVector/DirectKernel.cpp
  Conversion/PoolToVector/Kernel.cpp
  Conversion/PoolToVector/Loops.cpp
  Conversion/PoolToVector/MaxReduction.cpp
  Conversion/PoolToVector/PackedKernel.cpp
  Conversion/PoolToVector/PoolToVector.cpp
  Conversion/PoolToVector/SeparableKernel.cpp
  Conversion/PoolToVector/Span.cpp
  Conversion/PoolToVector/SumReduction.cpp
  Conversion/TorchToPool/AtenReader.cpp
  Conversion/TorchToPool/TorchToPool.cpp
  Conversion/TorchToPool/ValueTensor.cpp
  Conversion/TosaToPool/TosaToPool.cpp
  Dialect/AxisGeometry.cpp
  Dialect/PoolDialect.cpp
  Dialect/PoolOps.cpp
  Dialect/Rules.cpp
  Pipelines.cpp
  Support/Driver.cpp
  Support/Elementwise.cpp
  Support/Emitter.cpp
  Support/Index.cpp)
tosapool_set_compile_options(TosaPoolObjects)

add_library(TosaPool STATIC $<TARGET_OBJECTS:TosaPoolObjects>)
add_library(TosaPool::TosaPool ALIAS TosaPool)
target_compile_features(TosaPool INTERFACE cxx_std_17)
target_include_directories(TosaPool SYSTEM INTERFACE
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
  "$<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>")
tosapool_link_mlir(TosaPool)
