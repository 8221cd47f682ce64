# Each example is built, run, and held to what it should print.
function(semielim_add_example name output)
  add_executable(example-${name} ${name}.cpp)
  target_link_libraries(example-${name} PRIVATE semielim::semielim)
  add_test(NAME example_${name} COMMAND example-${name})
  set_tests_properties(example_${name} PROPERTIES PASS_REGULAR_EXPRESSION "${output}")
endfunction()

semielim_add_example(distances "from 3 to 1: 10\n")
semielim_add_example(batch "1.000000000 1.000000000")

if(TARGET semielim_paths)
  semielim_add_example(routes "from 0 to 3: 2.8, by 0 1 2 3\n")
  target_link_libraries(example-routes PRIVATE semielim::paths)
endif()

if(TARGET semielim_mpi)
  add_executable(example-distributed distributed.cpp)
  target_link_libraries(example-distributed PRIVATE semielim::mpi)
  semielim_add_mpi_test(example_distributed 4 $<TARGET_FILE:example-distributed>)
  set_tests_properties(example_distributed PROPERTIES PASS_REGULAR_EXPRESSION "diameter 999, backward error .e-1[5-9]")
endif()
