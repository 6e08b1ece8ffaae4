# The plugin links no MLIR library: it uses the one in the tool that loads it.
get_property(objects GLOBAL PROPERTY TOSAPOOL_OBJECTS)
add_library(TosaPoolPlugin MODULE Plugin.cpp VersionGuard.cpp ${objects})
tosapool_set_compile_options(TosaPoolPlugin)
target_compile_definitions(TosaPoolPlugin PRIVATE
  TOSAPOOL_VERSION="${PROJECT_VERSION}")
target_link_libraries(TosaPoolPlugin PRIVATE ${CMAKE_DL_LIBS})
if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
  # The version check must run before a missing function stops the loader.
  target_link_options(TosaPoolPlugin PRIVATE LINKER:-z,lazy)
endif()
set_target_properties(TosaPoolPlugin PROPERTIES
  PREFIX "" LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")

add_executable(tosa-pool-opt PoolOpt.cpp)
tosapool_set_compile_options(tosa-pool-opt)
# It only registers things, and MLIR 21 does that in very long inline functions.
target_compile_options(tosa-pool-opt PRIVATE -O0)
target_link_libraries(tosa-pool-opt PRIVATE TosaPool::TosaPool)
if(TOSAPOOL_MLIR_LINKAGE STREQUAL "components" OR NOT TARGET MLIR)
  get_property(libraries GLOBAL PROPERTY MLIR_ALL_LIBS)
  target_link_libraries(tosa-pool-opt PRIVATE ${libraries})
endif()
set_target_properties(tosa-pool-opt PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin"
  INSTALL_RPATH_USE_LINK_PATH ON)
