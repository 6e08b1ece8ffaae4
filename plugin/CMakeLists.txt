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
