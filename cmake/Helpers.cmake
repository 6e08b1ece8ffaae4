# Runs mlir-tblgen on `source`, with the remaining arguments, and appends
# `output` to the list `generated`. MLIR's own wrapper is not used because it
# writes into the top-level build folder, which may be a host project's.
function(tosapool_tablegen output source)
  set(output "${CMAKE_CURRENT_BINARY_DIR}/${output}")
  cmake_path(GET output PARENT_PATH folder)
  file(MAKE_DIRECTORY "${folder}")
  file(GLOB_RECURSE definitions "${PROJECT_SOURCE_DIR}/include/*.td")
  list(TRANSFORM MLIR_INCLUDE_DIRS PREPEND -I OUTPUT_VARIABLE includes)
  add_custom_command(
    OUTPUT "${output}"
    COMMAND ${MLIR_TABLEGEN_EXE} ${ARGN} ${includes}
            "-I${PROJECT_SOURCE_DIR}/include"
            "${PROJECT_SOURCE_DIR}/include/TosaPool/${source}" -o "${output}"
    DEPENDS ${definitions}
    VERBATIM)
  set(generated ${generated} "${output}" PARENT_SCOPE)
endfunction()

# Gives `target` what each of our translation units is compiled with.
function(tosapool_set_compile_options target)
  add_dependencies(${target} TosaPoolIncGen)
  target_compile_features(${target} PRIVATE cxx_std_17)
  target_include_directories(${target} PRIVATE
    "${PROJECT_SOURCE_DIR}/include" "${PROJECT_SOURCE_DIR}/lib")
  target_include_directories(${target} SYSTEM PRIVATE
    "${PROJECT_BINARY_DIR}/include" ${MLIR_INCLUDE_DIRS} ${LLVM_INCLUDE_DIRS})
  # As LLVM does. Otherwise GCC inlines no function that has external linkage.
  target_compile_options(${target} PRIVATE -fno-semantic-interposition)
  if(NOT LLVM_ENABLE_RTTI)
    target_compile_options(${target} PRIVATE -fno-rtti)
  endif()
  set_target_properties(${target} PROPERTIES
    POSITION_INDEPENDENT_CODE ON VISIBILITY_INLINES_HIDDEN ON)
endfunction()

# Compiles the folder `path` under lib/ as the layer TosaPool<last component>.
# USES names every layer whose headers it may include, which a test holds it to.
# The library and the plugin are both made of all the layers' objects.
function(tosapool_add_layer path)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "USES;SOURCES")
  cmake_path(GET path FILENAME name)
  list(TRANSFORM layer_SOURCES PREPEND "${path}/")
  add_library(TosaPool${name} OBJECT ${layer_SOURCES})
  tosapool_set_compile_options(TosaPool${name})
  list(TRANSFORM layer_USES PREPEND TosaPool)
  target_link_libraries(TosaPool${name} PRIVATE ${layer_USES})
  set_property(GLOBAL APPEND PROPERTY TOSAPOOL_OBJECTS
               "$<TARGET_OBJECTS:TosaPool${name}>")
endfunction()
