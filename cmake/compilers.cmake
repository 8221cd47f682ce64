# Which compilers and which language, and what single targets and files need of them.

if(CMAKE_CXX_COMPILER MATCHES "nvcc_wrapper$")
  # CUDA 13 stops at C++20, and at GCC 15 as its host compiler. The version is that compiler's.
  set(least_version_GNU 15)
  set(CMAKE_CXX_STANDARD 20)
else()
  set(least_version_GNU 16)
  set(CMAKE_CXX_STANDARD 23)
endif()
set(least_version_Clang 22)
if(CMAKE_CXX_COMPILER_VERSION VERSION_LESS "${least_version_${CMAKE_CXX_COMPILER_ID}}")
  message(FATAL_ERROR "semielim needs GCC 16 or Clang 22, or GCC 15 behind nvcc, but ${CMAKE_CXX_COMPILER} is "
                      "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}. Name another in CXX, or for nvcc in "
                      "NVCC_WRAPPER_DEFAULT_COMPILER.")
endif()
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

# Compiles a target's files a few at a time, where reading the headers would take longer than the files themselves.
function(semielim_in_batches target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON)
  # GCC takes a file that is included for a header.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
endfunction()

# Keeps a target that has no kernels away from nvcc, which is slow and trips over some libraries. Such a target is
# C++23 in every build.
function(semielim_host_only target)
  set_target_properties(${target} PROPERTIES CXX_STANDARD 23)
  semielim_in_batches(${target})
  if(CMAKE_CXX_COMPILER MATCHES "nvcc_wrapper$")
    target_compile_options(${target} PRIVATE --host-only)
  endif()
endfunction()

# A binary that is installed carries the compiler's C++ library, since the system's own may be older. The sanitizers
# need the shared one.
function(semielim_self_contained target)
  if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
    target_link_options(${target} PRIVATE -static-libstdc++ -static-libgcc LINKER:--as-needed)
  endif()
endfunction()

# For files whose semiring is for the host alone, which nvcc also checks as device code. Kokkos undoes a pragma.
function(semielim_allow_host_values)
  if(Kokkos_CXX_COMPILER_ID STREQUAL "NVIDIA")
    set(host_calls 20011 20013 20014 20015)
    list(JOIN host_calls ",--diag_suppress=" numbers)
    set_source_files_properties(${ARGN} PROPERTIES COMPILE_OPTIONS "-Xcudafe;--diag_suppress=${numbers}")
  endif()
endfunction()
