include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/semielim)

install(TARGETS semielim EXPORT semielim-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
if(TARGET semielim_mpi)
  install(TARGETS semielim_mpi EXPORT semielim-mpi-targets)
  install(EXPORT semielim-mpi-targets NAMESPACE semielim:: DESTINATION ${package_folder})
endif()
if(TARGET semielim_paths)
  install(TARGETS semielim_paths EXPORT semielim-targets)
endif()
if(SEMIELIM_BUILD_LAPACK)
  install(TARGETS semielim_lapack)
endif()
install(DIRECTORY include/semielim TYPE INCLUDE)
install(EXPORT semielim-targets NAMESPACE semielim:: DESTINATION ${package_folder})
install(FILES LICENSE TYPE DOC)

configure_package_config_file(cmake/semielim-config.cmake.in semielim-config.cmake
                              INSTALL_DESTINATION ${package_folder})
write_basic_package_version_file(semielim-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/semielim-config.cmake ${PROJECT_BINARY_DIR}/semielim-config-version.cmake
        DESTINATION ${package_folder})
