add_executable(mpi-tests field_test.cpp matrix_test.cpp semiring_test.cpp support.cpp traffic_test.cpp
                         ../support/mpi_main.cpp ../support/placed.cpp)
semielim_in_batches(mpi-tests)
target_include_directories(mpi-tests PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(mpi-tests PRIVATE semielim::mpi GTest::gmock)

foreach(ranks 1 2 3 4 6 9)
  semielim_add_mpi_test(mpi_${ranks} ${ranks} $<TARGET_FILE:mpi-tests>)
endforeach()
# With a second copy of every buffer, as a device has, and with threads within each rank.
semielim_add_mpi_test(mpi_staged 4 $<TARGET_FILE:mpi-tests>)
set_property(TEST mpi_staged APPEND PROPERTY ENVIRONMENT SEMIELIM_MPI_STAGE=1)
semielim_add_mpi_test(mpi_threads 2 $<TARGET_FILE:mpi-tests> --gtest_filter=-Large.*)
set_property(TEST mpi_threads APPEND PROPERTY ENVIRONMENT OMP_NUM_THREADS=2 OMP_WAIT_POLICY=passive)

add_executable(mpi-failing failing.cpp)
target_link_libraries(mpi-failing PRIVATE semielim::mpi)
semielim_add_mpi_test(mpi_guard 4 $<TARGET_FILE:mpi-failing> THROUGH ${CMAKE_CURRENT_SOURCE_DIR}/guard.sh)
