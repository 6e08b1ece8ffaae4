cmake_minimum_required(VERSION 3.21)
# The libraries are C++, so its linker is needed.
project(FromC LANGUAGES C CXX)

find_package(TosaPool REQUIRED CONFIG)

add_executable(lower lower.c)
target_link_libraries(lower PRIVATE
  TosaPool::TosaPool MLIRCAPIIR MLIRCAPIFunc)
