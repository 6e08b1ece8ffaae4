add_compile_definitions(TOSAPOOL_VERSION="${PROJECT_VERSION}")

# The plugin links no MLIR library: it uses the one in the tool that loads it.
get_property(objects GLOBAL PROPERTY TOSAPOOL_OBJECTS)
add_library(TosaPoolPlugin MODULE Plugin.cpp VersionGuard.cpp ${objects})
tosapool_set_compile_options(TosaPoolPlugin)
target_link_libraries(TosaPoolPlugin PRIVATE ${CMAKE_DL_LIBS})
if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
  # The version check must run before a missing function stops the loader.
  target_link_options(TosaPoolPlugin PRIVATE LINKER:-z,lazy)
endif()
set_target_properties(TosaPoolPlugin PROPERTIES
  PREFIX "" LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")

# The first source of a tool only registers things, and MLIR 21 does that in very
# long inline functions.
function(tosapool_add_tool name main)
  add_executable(${name} ${main} ${ARGN})
  tosapool_set_compile_options(${name})
  set_source_files_properties(${main} PROPERTIES
    COMPILE_OPTIONS -O0 SKIP_UNITY_BUILD_INCLUSION ON)
  target_link_libraries(${name} PRIVATE TosaPool::TosaPool)
  if(TOSAPOOL_MLIR_LINKAGE STREQUAL "components" OR NOT TARGET MLIR)
    get_property(libraries GLOBAL PROPERTY MLIR_ALL_LIBS)
    target_link_libraries(${name} PRIVATE ${libraries})
  endif()
  set_target_properties(${name} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin"
    INSTALL_RPATH_USE_LINK_PATH ON)
endfunction()

tosapool_add_tool(tosa-pool-opt PoolOpt.cpp)
tosapool_add_tool(tosa-pool-compile Compile/Main.cpp Compile/CodeGen.cpp
  Compile/Compiler.cpp Compile/Header.cpp Compile/Machine.cpp Compile/Shapes.cpp)
if(NOT LLVM_LINK_LLVM_DYLIB)
  llvm_map_components_to_libnames(backEnds ${LLVM_TARGETS_TO_BUILD} object passes)
  target_link_libraries(tosa-pool-compile PRIVATE ${backEnds})
endif()
