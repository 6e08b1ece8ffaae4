set(preload "")
if(TOSAPOOL_SANITIZE)
  # mlir-opt is not instrumented, so the sanitizers' runtime must be loaded first.
  set(runtime libasan.so)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    set(runtime libclang_rt.asan-${CMAKE_SYSTEM_PROCESSOR}.so)
  endif()
  execute_process(COMMAND "${CMAKE_CXX_COMPILER}" -print-file-name=${runtime}
                  OUTPUT_VARIABLE preload OUTPUT_STRIP_TRAILING_WHITESPACE)
  target_link_options(TosaPoolPlugin PRIVATE -fsanitize=address,undefined)
  target_link_options(tosa-pool-opt PRIVATE -fsanitize=address,undefined)
  target_link_options(tosa-pool-compile PRIVATE -fsanitize=address,undefined)
  add_link_options(-fsanitize=address,undefined)
endif()
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

find_program(TOSAPOOL_LIT NAMES lit llvm-lit HINTS "${LLVM_TOOLS_BINARY_DIR}"
             PATHS /usr/lib/llvm-22/bin)
if(TOSAPOOL_LIT)
  set(run_lit "${TOSAPOOL_LIT}" -sv --show-unsupported "${CMAKE_CURRENT_BINARY_DIR}")
else()
  message(STATUS "lit was not found, so the tests cannot run")
  set(run_lit sh -c "echo 'lit was not found: set TOSAPOOL_LIT' && false")
endif()

# Programs that embed the library.
add_custom_target(TosaPoolTestTools)
foreach(source IN ITEMS Embedding/Inputs/ApplyPatterns.cpp Analysis/Inputs/ProveSizes.cpp)
  cmake_path(GET source STEM name)
  add_executable(${name} EXCLUDE_FROM_ALL ${source})
  tosapool_set_compile_options(${name})
  target_compile_options(${name} PRIVATE -O0)
  target_link_libraries(${name} PRIVATE TosaPool::TosaPool)
  if(TOSAPOOL_MLIR_LINKAGE STREQUAL "components" OR NOT TARGET MLIR)
    target_link_libraries(${name} PRIVATE MLIRParser MLIRTransformUtils)
  endif()
  add_dependencies(TosaPoolTestTools ${name})
endforeach()

add_custom_target(check-tosa-pool COMMAND ${run_lit} USES_TERMINAL VERBATIM)
add_dependencies(check-tosa-pool TosaPoolPlugin tosa-pool-opt tosa-pool-compile
                 TosaPoolTestTools)
add_test(NAME lit COMMAND "${CMAKE_COMMAND}" --build "${PROJECT_BINARY_DIR}"
                          --target check-tosa-pool)
