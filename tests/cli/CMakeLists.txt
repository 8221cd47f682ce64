find_package(nlohmann_json REQUIRED)

semielim_add_test(cli_test
  SOURCES apsp_test.cpp dense_test.cpp files_test.cpp paths_test.cpp program.cpp progress_test.cpp public_data_test.cpp
          ranks_test.cpp solve_test.cpp usage_test.cpp
  LIBRARIES semielim::io semielim_cli_progress nlohmann_json::nlohmann_json)
target_include_directories(cli_test PRIVATE ${PROJECT_SOURCE_DIR}/src)
semielim_host_only(cli_test)
add_dependencies(cli_test semielim_cli)
if(TARGET semielim_mpi_cli)
  add_dependencies(cli_test semielim_mpi_cli)
  add_test(NAME mpi_program COMMAND cli_test --gtest_filter=Ranks.*)
  semielim_launches_ranks(mpi_program)
  set_property(TEST mpi_program APPEND PROPERTY ENVIRONMENT "SEMIELIM_MPIEXEC=${MPIEXEC_EXECUTABLE} ${MPIEXEC_NUMPROC_FLAG}")
endif()

set(examples ${PROJECT_SOURCE_DIR}/examples)
add_test(NAME example_circuit
         COMMAND ${examples}/expect.sh "backward error +(0.00e\\+00|[0-9.]+e-1[5-9])"
                 $<TARGET_FILE:semielim_cli> solve ${examples}/data/circuit.mtx ${examples}/data/currents.mtx)
