cmake_minimum_required(VERSION 3.22)
project(semielim VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "LU factorization and semiring closure from one elimination engine")

option(SEMIELIM_BUILD_PROGRAM "Build the semielim program" ${PROJECT_IS_TOP_LEVEL})
option(SEMIELIM_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(SEMIELIM_BUILD_PERF "Build the benchmarks" OFF)
option(SEMIELIM_WERROR "Treat compiler warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
  set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
add_compile_options(-Wall -Wextra $<$<BOOL:${SEMIELIM_WERROR}>:-Werror>)

include(cmake/dependencies.cmake)

add_subdirectory(src)
add_subdirectory(src/solve)
include(cmake/install.cmake)

if(SEMIELIM_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(SEMIELIM_BUILD_PERF)
  add_subdirectory(perf)
endif()
