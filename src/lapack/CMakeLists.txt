find_package(OpenMP REQUIRED COMPONENTS CXX)

add_library(semielim_lapack SHARED lapack.cpp)
target_link_libraries(semielim_lapack PRIVATE semielim::semielim OpenMP::OpenMP_CXX)
# Only the routines are exported, so a program's own Kokkos and semielim never meet the library's.
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
target_link_options(semielim_lapack PRIVATE LINKER:--version-script=${exports} LINKER:--gc-sections)
set_target_properties(semielim_lapack PROPERTIES LINK_DEPENDS ${exports} SOVERSION 0)
semielim_self_contained(semielim_lapack)
# GCC remarks on how std::complex was passed before its version 4.4.
target_compile_options(semielim_lapack PRIVATE -Wno-psabi)
if(Kokkos_CXX_COMPILER_ID STREQUAL "NVIDIA")
  # The host kernels call std::complex from functions that nvcc also checks as device code.
  target_compile_options(semielim_lapack PRIVATE --expt-relaxed-constexpr)
endif()
