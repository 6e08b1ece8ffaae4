cmake_minimum_required(VERSION 3.21)
# LLVM's package probes the system with the C compiler.
project(TosaPool VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Pooling lowerings for MLIR")

include(cmake/TosaPoolMLIR.cmake)
include(cmake/Helpers.cmake)

# Inside another project we add the library and nothing else.
if(PROJECT_IS_TOP_LEVEL)
  option(TOSAPOOL_WERROR "Treat warnings as errors" OFF)
  option(TOSAPOOL_SANITIZE "Build with assertions, ASan and UBSan" OFF)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  add_compile_options(-Wall -Wextra)
  if(TOSAPOOL_WERROR)
    add_compile_options(-Werror)
  endif()
  if(TOSAPOOL_SANITIZE)
    # MLIR's own libraries are not instrumented, so the inline allocator must
    # not poison memory that they go on to hand out.
    add_compile_options(-UNDEBUG -fsanitize=address,undefined
                        -fno-sanitize-recover=all -fno-omit-frame-pointer
                        "SHELL:-include ${PROJECT_SOURCE_DIR}/cmake/NoPoisoning.h")
  endif()
endif()

if(NOT MLIR_FOUND)
  # MLIR's package rejects version requests and is off the default path.
  find_package(MLIR REQUIRED CONFIG PATHS /usr/lib/llvm-22 /usr/lib/llvm-21)
endif()
if(LLVM_VERSION_MAJOR LESS 21)
  message(FATAL_ERROR "TosaPool needs MLIR 21 or 22, but ${MLIR_DIR} holds "
                      "${LLVM_VERSION_MAJOR}. Set MLIR_DIR to a newer one.")
elseif(LLVM_VERSION_MAJOR GREATER 22)
  message(WARNING "TosaPool is tested with MLIR 21 and 22, not with "
                  "${LLVM_VERSION_MAJOR}.")
endif()

add_subdirectory(include/TosaPool)
add_subdirectory(lib)

if(PROJECT_IS_TOP_LEVEL)
  add_subdirectory(plugin)
  # For the scripts under utils/.
  set(TOSAPOOL_LLVM_TOOLS "${LLVM_TOOLS_BINARY_DIR}" CACHE INTERNAL "")
  enable_testing()
  add_subdirectory(test)
  include(cmake/Package.cmake)
else()
  add_subdirectory(plugin EXCLUDE_FROM_ALL)
endif()
