add_subdirectory(instances)
add_subdirectory(solve)

if(SEMIELIM_BUILD_MPI AND MPI_CXX_FOUND)
  add_subdirectory(mpi)
endif()

if(SEMIELIM_BUILD_PATHS OR SEMIELIM_BUILD_PROGRAM)
  add_subdirectory(paths)
endif()

if(SEMIELIM_BUILD_LAPACK)
  add_subdirectory(lapack)
endif()

if(SEMIELIM_BUILD_PROGRAM)
  find_package(fmt REQUIRED)

  add_subdirectory(io)
  add_subdirectory(cli)
endif()
