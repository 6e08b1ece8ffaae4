# Links TosaPool to MLIR. Used by the build and by the installed package.
#
# TosaPool is a static library, so the choice between libMLIR and MLIR's
# component archives falls to the project that uses it:
#
#   TOSAPOOL_MLIR_LINKAGE = auto (the default), shared or components

# Sets `result` to a target at or under `directory` that links MLIR's static
# archives and not libMLIR, or to nothing.
function(_tosapool_find_static_mlir_user directory result)
  get_property(components GLOBAL PROPERTY MLIR_ALL_LIBS)
  get_directory_property(targets DIRECTORY "${directory}" BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_property(libraries TARGET ${target} PROPERTY LINK_LIBRARIES)
    if(NOT "MLIR" IN_LIST libraries)
      foreach(library IN LISTS libraries)
        if(library IN_LIST components)
          set(${result} ${target} PARENT_SCOPE)
          return()
        endif()
      endforeach()
    endif()
  endforeach()

  set(user "")
  get_directory_property(children DIRECTORY "${directory}" SUBDIRECTORIES)
  foreach(child IN LISTS children)
    if(NOT user)
      _tosapool_find_static_mlir_user("${child}" user)
    endif()
  endforeach()
  set(${result} "${user}" PARENT_SCOPE)
endfunction()

# Runs once the whole project is configured. A host that links the archives
# would get a second MLIR from libMLIR, so `auto` follows the host.
function(_tosapool_follow_host_linkage)
  _tosapool_find_static_mlir_user("${CMAKE_SOURCE_DIR}" user)
  if(user)
    message(STATUS "TosaPool links MLIR's components, as ${user} does")
    set_property(TARGET TosaPool::MLIRLinkage PROPERTY TOSAPOOL_SHARED OFF)
  endif()
endfunction()

# Gives `target` MLIR's include paths and libraries.
function(tosapool_link_mlir target)
  set(linkage "${TOSAPOOL_MLIR_LINKAGE}")
  if(NOT linkage MATCHES "^(|auto|shared|components)$")
    message(FATAL_ERROR "TOSAPOOL_MLIR_LINKAGE is '${linkage}'; it must be "
                        "auto, shared or components.")
  elseif(linkage STREQUAL "shared" AND NOT TARGET MLIR)
    message(FATAL_ERROR "TOSAPOOL_MLIR_LINKAGE is shared, but the MLIR in "
                        "${MLIR_DIR} has no libMLIR.")
  endif()

  if(NOT TARGET TosaPool::MLIRLinkage)
    add_library(TosaPool::MLIRLinkage INTERFACE IMPORTED GLOBAL)
    if(TARGET MLIR AND NOT linkage STREQUAL "components")
      set_property(TARGET TosaPool::MLIRLinkage PROPERTY TOSAPOOL_SHARED ON)
      if(NOT linkage STREQUAL "shared")
        cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}"
                       CALL _tosapool_follow_host_linkage)
      endif()
    endif()
  endif()

  set(shared "$<BOOL:$<TARGET_PROPERTY:TosaPool::MLIRLinkage,TOSAPOOL_SHARED>>")
  set(libraries "$<${shared}:MLIR>" "$<${shared}:LLVM>")
  foreach(component IN ITEMS
          AffineDialect Analysis ArithDialect BufferizationDialect BufferizationTransforms
          ControlFlowDialect FuncDialect InferTypeOpInterface IR LinalgDialect
          DLTIDialect LLVMDialect MathDialect
          ArithAttrToLLVMConversion ArithUtils VectorTransforms
          MemRefDialect Pass QuantDialect Rewrite SCFDialect SCFToControlFlow TensorDialect
          TilingInterface TosaDialect
          TosaToLinalg TransformUtils ValueBoundsOpInterface VectorDialect)
    list(APPEND libraries "$<$<NOT:${shared}>:MLIR${component}>")
  endforeach()

  # BUILD_INTERFACE keeps this machine's MLIR out of the installed package.
  foreach(library IN LISTS libraries)
    target_link_libraries(${target} INTERFACE "$<BUILD_INTERFACE:${library}>")
  endforeach()
  foreach(folder IN LISTS MLIR_INCLUDE_DIRS LLVM_INCLUDE_DIRS)
    target_include_directories(${target} SYSTEM INTERFACE
                               "$<BUILD_INTERFACE:${folder}>")
  endforeach()
endfunction()
