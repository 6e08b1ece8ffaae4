# The install rules and the CPack archive.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/TosaPool")

install(TARGETS TosaPool EXPORT TosaPoolTargets
        INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(TARGETS TosaPoolPlugin LIBRARY DESTINATION "${CMAKE_INSTALL_LIBDIR}")
install(TARGETS tosa-pool-opt tosa-pool-compile)
install(DIRECTORY "${PROJECT_SOURCE_DIR}/include/" "${PROJECT_BINARY_DIR}/include/"
        TYPE INCLUDE
        FILES_MATCHING PATTERN "*.h" PATTERN "*.h.inc" PATTERN "*.td"
        PATTERN CMakeFiles EXCLUDE)
install(EXPORT TosaPoolTargets NAMESPACE TosaPool:: DESTINATION "${package_dir}")

configure_package_config_file(cmake/TosaPoolConfig.cmake.in
  package/TosaPoolConfig.cmake INSTALL_DESTINATION "${package_dir}")
write_basic_package_version_file(package/TosaPoolConfigVersion.cmake
  COMPATIBILITY AnyNewerVersion)
install(FILES "${PROJECT_BINARY_DIR}/package/TosaPoolConfig.cmake"
              "${PROJECT_BINARY_DIR}/package/TosaPoolConfigVersion.cmake"
              cmake/TosaPoolMLIR.cmake
        DESTINATION "${package_dir}")

set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_FILE_NAME "TosaPool-${PROJECT_VERSION}-mlir${LLVM_VERSION_MAJOR}")
include(CPack)
