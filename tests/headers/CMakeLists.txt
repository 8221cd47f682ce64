# Compiles each header on HEADERS in a file of its own, with warnings as errors. .ci/headers drives it.
cmake_minimum_required(VERSION 3.22)
project(headers LANGUAGES CXX)

set(CMAKE_CXX_EXTENSIONS OFF)
set(SEMIELIM_BUILD_MPI ON)
include(../../cmake/dependencies.cmake)

add_library(headers OBJECT)
target_compile_features(headers PRIVATE cxx_std_20)
target_compile_options(headers PRIVATE -Wall -Wextra -Wpedantic -Werror)
target_include_directories(headers PRIVATE ../../include)
target_link_libraries(headers PRIVATE Kokkos::kokkos MPI::MPI_CXX)
foreach(header IN LISTS HEADERS)
  file(CONFIGURE OUTPUT ${header}.cpp CONTENT "#include <semielim/${header}>\n")
  target_sources(headers PRIVATE ${PROJECT_BINARY_DIR}/${header}.cpp)
endforeach()
