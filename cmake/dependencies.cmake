# Where the set-up scripts put the Kokkos that they build. CMAKE_PREFIX_PATH comes before it.
cmake_path(SET private_kokkos NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../build-deps/kokkos)

if(NOT TARGET Kokkos::kokkos)
  find_package(Kokkos REQUIRED HINTS ${private_kokkos})
  # Passing 3.4 to find_package would refuse every other major version.
  if(Kokkos_VERSION VERSION_LESS 3.4)
    message(FATAL_ERROR "semielim needs Kokkos 3.4 or later, but ${Kokkos_DIR} is ${Kokkos_VERSION}")
  endif()
  if(Kokkos_ENABLE_CUDA AND Kokkos_VERSION VERSION_LESS 4.7)
    message(FATAL_ERROR "A CUDA build needs Kokkos 4.7 or later, but ${Kokkos_DIR} is ${Kokkos_VERSION}")
  endif()
endif()

# Optional: it brings cuBLAS to the (+,×) product.
if(Kokkos_ENABLE_CUDA AND NOT TARGET Kokkos::kokkoskernels)
  find_package(KokkosKernels QUIET)
endif()

if(SEMIELIM_BUILD_MPI)
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI 3 COMPONENTS CXX)
endif()
