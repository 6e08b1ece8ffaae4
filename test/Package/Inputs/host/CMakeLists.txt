cmake_minimum_required(VERSION 3.21)
project(Host LANGUAGES C CXX)
enable_testing()

add_subdirectory("${TOSAPOOL}" tosapool)

add_executable(host "${TOSAPOOL}/docs/examples/my-opt/MyOpt.cpp")
target_link_libraries(host PRIVATE TosaPool::TosaPool MLIRFuncDialect MLIROptLib)
