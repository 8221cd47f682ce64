# semielim_add_mpi_test(name ranks program [argument...] [THROUGH script])
# Starts the ranks on this machine alone, however few cores it has. A script gets that command as its arguments.
function(semielim_add_mpi_test name ranks)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "THROUGH" "")
  add_test(NAME ${name} COMMAND ${arg_THROUGH} ${MPIEXEC_EXECUTABLE} ${MPIEXEC_NUMPROC_FLAG} ${ranks}
                                ${MPIEXEC_PREFLAGS} ${arg_UNPARSED_ARGUMENTS})
  semielim_launches_ranks(${name})
endfunction()

# For a test that starts the ranks by itself.
function(semielim_launches_ranks name)
  set(environment
      OMP_NUM_THREADS=1 OMP_PROC_BIND=false
      OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
      OMPI_MCA_rmaps_base_oversubscribe=1 PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe
      OMPI_MCA_mpi_yield_when_idle=1 OMPI_MCA_hwloc_base_binding_policy=none
      # Shared memory between the ranks, and loopback to the launcher, which need not look for ssh.
      OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,vader OMPI_MCA_oob_tcp_if_include=lo OMPI_MCA_plm=isolated
      # Containers often forbid reading another process's memory.
      OMPI_MCA_btl_vader_single_copy_mechanism=none
      # Open MPI itself leaks. The other option is as in the preset.
      ASAN_OPTIONS=detect_leaks=0:detect_stack_use_after_return=0)
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 300 RUN_SERIAL ON)
endfunction()
