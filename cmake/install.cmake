include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/semielim)

# One file of targets for each library, so that a user needs the dependencies of only those that they link.
foreach(library semielim semielim_io semielim_mpi semielim_paths)
  if(TARGET ${library})
    install(TARGETS ${library} EXPORT ${library}-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(EXPORT ${library}-targets NAMESPACE semielim:: DESTINATION ${package_folder})
  endif()
endforeach()
foreach(binary semielim_cli semielim_mpi_cli semielim_lapack)
  if(TARGET ${binary})
    install(TARGETS ${binary})
  endif()
endforeach()
install(DIRECTORY include/semielim TYPE INCLUDE)
install(FILES CHANGELOG.md LICENSE README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

# The Kokkos that the scripts build exists only in the checkout, so the package carries it, in a folder where it
# meets no other. Any other Kokkos stays where its owner put it.
set(private_prefix "${private_kokkos}")
if(EXISTS "${private_kokkos}")
  file(REAL_PATH "${private_kokkos}" private_prefix)
endif()
file(REAL_PATH "${Kokkos_DIR}" kokkos_folder)
if(kokkos_folder STREQUAL "${private_prefix}/lib/cmake/Kokkos")
  install(DIRECTORY ${private_prefix}/ DESTINATION ${CMAKE_INSTALL_LIBDIR}/semielim/kokkos USE_SOURCE_PERMISSIONS)
  set(kokkos_hint "\${CMAKE_CURRENT_LIST_DIR}/../../semielim/kokkos")
else()
  set(kokkos_hint "${Kokkos_DIR}")
endif()

configure_package_config_file(cmake/semielim-config.cmake.in semielim-config.cmake
                              INSTALL_DESTINATION ${package_folder})
write_basic_package_version_file(semielim-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/semielim-config.cmake ${PROJECT_BINARY_DIR}/semielim-config-version.cmake
              cmake/import_library.cmake
        DESTINATION ${package_folder})
