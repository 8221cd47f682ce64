find_package(GTest REQUIRED)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

# semielim_add_test(name SOURCES file... [LIBRARIES target...])
# One executable and one CTest entry, both called `name`. GoogleTest supplies main() unless a source does.
function(semielim_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(${name} ${arg_SOURCES})
  semielim_in_batches(${name})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(${name} PRIVATE ${arg_LIBRARIES} GTest::gmock GTest::gtest_main)
  add_test(NAME ${name} COMMAND ${name})
endfunction()

# One executable, since each would link the library and start the device again.
semielim_add_test(library
  SOURCES algebra/laws_test.cpp
          core/out_of_memory_test.cpp core/threads_test.cpp core/views_test.cpp core/workspace_test.cpp
          engine/host_values_test.cpp engine/large_test.cpp engine/plus_times_test.cpp engine/selective_test.cpp
          engine/shortcut_test.cpp engine/tropical_test.cpp engine/user_semirings_test.cpp
          solvers/closure_test.cpp solvers/lu_test.cpp solvers/pivoting_test.cpp solvers/solve_test.cpp
          solvers/factorization_test.cpp solvers/user_field_test.cpp
          support/allocations.cpp support/main.cpp support/placed.cpp
  LIBRARIES semielim::semielim)
# Debian keeps the reference implementation in a folder of its own.
find_library(REFERENCE_LAPACK NAMES lapack/liblapack.so lapack REQUIRED)
semielim_add_test(batched
  SOURCES batched/cases_test.cpp batched/closure_test.cpp batched/lu_test.cpp batched/team_test.cpp
          batched/user_field_test.cpp support/main.cpp support/placed.cpp
  LIBRARIES semielim::semielim ${REFERENCE_LAPACK})
set_tests_properties(library batched PROPERTIES ENVIRONMENT OMP_PROC_BIND=false)
semielim_allow_host_values(core/out_of_memory_test.cpp engine/host_values_test.cpp)

# The host kernels again, with each narrower instruction set and other numbers of threads.
function(semielim_rerun_library name)
  add_test(NAME library_${name} COMMAND library --gtest_filter=-Large.*)
  add_test(NAME batched_${name} COMMAND batched --gtest_filter=-Large*)
  set_tests_properties(library_${name} batched_${name} PROPERTIES ENVIRONMENT "OMP_PROC_BIND=false;${ARGN}")
endfunction()
if(NOT Kokkos_ENABLE_CUDA)
  semielim_rerun_library(avx2_three_threads SEMIELIM_ISA=avx2 OMP_NUM_THREADS=3)
  semielim_rerun_library(baseline SEMIELIM_ISA=baseline)
  semielim_rerun_library(one_thread OMP_NUM_THREADS=1)
endif()

if(TARGET semielim::paths)
  semielim_add_test(paths_test
    SOURCES paths/cases_test.cpp paths/centrality_test.cpp paths/methods_test.cpp sparse/factorization_test.cpp
            support/main.cpp support/placed.cpp
    LIBRARIES semielim::paths $<TARGET_NAME_IF_EXISTS:Kokkos::kokkoskernels>)
  set_tests_properties(paths_test PROPERTIES ENVIRONMENT OMP_PROC_BIND=false)
  add_test(NAME paths_baseline_three_threads COMMAND paths_test)
  set_tests_properties(paths_baseline_three_threads PROPERTIES
                       ENVIRONMENT "OMP_PROC_BIND=false;SEMIELIM_ISA=baseline;OMP_NUM_THREADS=3")
endif()

if(SEMIELIM_INSTALL)
  add_test(NAME package
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package/relocate.sh ${PROJECT_BINARY_DIR} -G ${CMAKE_GENERATOR}
                   -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER} -DCMAKE_CXX_FLAGS=${CMAKE_CXX_FLAGS})
endif()

if(TARGET semielim_mpi)
  add_subdirectory(mpi)
endif()
add_subdirectory(docs)
if(SEMIELIM_BUILD_LAPACK)
  add_subdirectory(lapack)
endif()
if(SEMIELIM_BUILD_PROGRAM)
  add_subdirectory(io)
  add_subdirectory(cli)
endif()
