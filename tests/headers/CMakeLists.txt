# Compiles each header on HEADERS in a file of its own, with warnings as errors. .ci/steps/headers drives it.
cmake_minimum_required(VERSION 4.4)
project(headers LANGUAGES CXX)

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(SEMIELIM_BUILD_MPI ON)
include(../../cmake/dependencies.cmake)

add_library(headers OBJECT)
# The headers keep to the language that nvcc has.
set_target_properties(headers PROPERTIES CXX_STANDARD 20)
target_compile_options(headers PRIVATE -Wall -Wextra -Wpedantic -Werror)
target_include_directories(headers PRIVATE ../../include)
target_link_libraries(headers PRIVATE Kokkos::kokkos MPI::MPI_CXX)
foreach(header IN LISTS HEADERS)
  file(CONFIGURE OUTPUT ${header}.cpp CONTENT "#include <semielim/${header}>\n")
  target_sources(headers PRIVATE ${PROJECT_BINARY_DIR}/${header}.cpp)
endforeach()
