# CPack reads this before it makes each package.
if(CPACK_SEMIELIM_PROCESSOR_FLAGS)
  list(JOIN CPACK_SEMIELIM_PROCESSOR_FLAGS " " flags)
  message(FATAL_ERROR "This build or its Kokkos uses ${flags}, so the package could die of an illegal instruction on "
                      "an older processor. Build both without, since the kernels choose their instructions at run "
                      "time, or run cpack with -D CPACK_SEMIELIM_PROCESSOR_FLAGS=OFF to package it all the same.")
endif()
