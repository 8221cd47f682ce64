# Keeps a target that has no kernels away from nvcc, which is slow and trips over some libraries.
function(semielim_host_only target)
  if(CMAKE_CXX_COMPILER MATCHES "nvcc_wrapper$")
    target_compile_options(${target} PRIVATE --host-only)
  endif()
endfunction()

add_subdirectory(instances)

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
