add_library(semielim_mpi_cli_device STATIC closure.cpp distances.cpp solution.cpp)
target_include_directories(semielim_mpi_cli_device PUBLIC .. PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(semielim_mpi_cli_device PUBLIC semielim::io PRIVATE semielim_cli_device semielim::mpi semielim::paths)

add_executable(semielim_mpi_cli main.cpp)
set_target_properties(semielim_mpi_cli PROPERTIES OUTPUT_NAME semielim-mpi)
target_link_libraries(semielim_mpi_cli PRIVATE semielim_cli_common semielim_mpi_cli_device MPI::MPI_CXX)
semielim_host_only(semielim_mpi_cli)
semielim_self_contained(semielim_mpi_cli)
