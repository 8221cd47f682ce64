# Looks for a Kokkos to build with, and writes the CMake options that select it to `options`, one a line.
# That file is not written if there is none.
cmake_minimum_required(VERSION 4.4)
project(find_kokkos LANGUAGES CXX)

# A Kokkos that the user points at is taken whatever its back ends are.
find_package(Kokkos QUIET NO_SYSTEM_ENVIRONMENT_PATH NO_CMAKE_SYSTEM_PATH NO_CMAKE_PACKAGE_REGISTRY)
if(NOT Kokkos_FOUND)
  find_package(Kokkos QUIET HINTS ${PRIVATE_PREFIX})
  if(NOT TARGET Kokkos::kokkos OR Kokkos_VERSION VERSION_LESS 3.4 OR Kokkos_DEVICES STREQUAL "SERIAL")
    return()
  endif()
endif()

set(options "-DKokkos_DIR=${Kokkos_DIR}\n")
if(Kokkos_CXX_COMPILER_ID STREQUAL "NVIDIA")
  find_program(wrapper nvcc_wrapper HINTS ${Kokkos_DIR}/../../../bin ${Kokkos_DIR}/../../../../bin REQUIRED)
  string(APPEND options "-DCMAKE_CXX_COMPILER=${wrapper}\n")
endif()
file(WRITE ${PROJECT_BINARY_DIR}/options "${options}")
