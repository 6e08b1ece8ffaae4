cmake_minimum_required(VERSION 3.21)
project(MyOpt LANGUAGES C CXX)

find_package(MLIR REQUIRED CONFIG)

if(TOSAPOOL_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(TosaPool GIT_REPOSITORY "${TOSAPOOL_GIT_URL}" GIT_TAG main)
  FetchContent_MakeAvailable(TosaPool)
else()
  find_package(TosaPool REQUIRED CONFIG)
endif()

add_executable(my-opt MyOpt.cpp)
target_link_libraries(my-opt PRIVATE TosaPool::TosaPool)

# The tool's own needs. libMLIR, which TosaPool brings by default, has them all.
if(TOSAPOOL_MLIR_LINKAGE STREQUAL "components" OR NOT TARGET MLIR)
  target_link_libraries(my-opt PRIVATE MLIRFuncDialect MLIROptLib)
endif()
if(NOT LLVM_ENABLE_RTTI)
  target_compile_options(my-opt PRIVATE -fno-rtti)
endif()
