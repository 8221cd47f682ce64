function(semielim_build_example name library)
  add_executable(example-${name} ${name}.cpp)
  target_link_libraries(example-${name} PRIVATE semielim::${library})
endfunction()

# A program of the manual, which is held to a pattern.
function(semielim_add_example name library pattern)
  semielim_build_example(${name} ${library})
  add_test(NAME example_${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/expect.sh "${pattern}" $<TARGET_FILE:example-${name}>)
endfunction()

# Programs of the gallery, which check their own results and are held to docs/gallery.md.
set(check ${CMAKE_CURRENT_SOURCE_DIR}/check.sh)
function(semielim_add_to_gallery library)
  foreach(name IN LISTS ARGN)
    semielim_build_example(${name} ${library})
    add_test(NAME example_${name} COMMAND ${check} ${name} $<TARGET_FILE:example-${name}>)
    set_tests_properties(example_${name} PROPERTIES ENVIRONMENT OMP_PROC_BIND=false)
  endforeach()
endfunction()

semielim_add_example(distances semielim "from 3 to 1: 10$")
semielim_add_example(batch semielim "1.000000000 1.000000000")
semielim_add_to_gallery(semielim same_loop two_shortest automaton resistors secret chemistry)
semielim_allow_host_values(automaton.cpp)

if(TARGET semielim_paths)
  semielim_add_example(routes paths "from 0 to 3: 2.8, by 0 1 2 3$")
  semielim_add_to_gallery(paths roads goals arbitrage)
endif()

if(TARGET semielim_mpi)
  semielim_build_example(distributed mpi)
  add_test(NAME example_distributed
           COMMAND ${check} distributed ${MPIEXEC_EXECUTABLE} ${MPIEXEC_NUMPROC_FLAG} 4 ${MPIEXEC_PREFLAGS}
                   $<TARGET_FILE:example-distributed>)
  semielim_launches_ranks(example_distributed)
endif()
