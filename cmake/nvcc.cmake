# What single targets and files need under nvcc. With any other compiler these do nothing.

# Keeps a target that has no kernels away from nvcc, which is slow and trips over some libraries.
function(semielim_host_only target)
  if(CMAKE_CXX_COMPILER MATCHES "nvcc_wrapper$")
    target_compile_options(${target} PRIVATE --host-only)
  endif()
endfunction()

# For files whose semiring holds a std::string. Its members draw "calling a constexpr host function", and a pragma
# does not reach that warning.
function(semielim_allow_host_values)
  if(Kokkos_CXX_COMPILER_ID STREQUAL "NVIDIA")
    set_source_files_properties(${ARGN} PROPERTIES COMPILE_OPTIONS "-Xcudafe;--diag_suppress=20015")
  endif()
endfunction()
