add_library(semielim_mpi STATIC channel.cpp grid.cpp guard.cpp shared_file.cpp)
add_library(semielim::mpi ALIAS semielim_mpi)
set_target_properties(semielim_mpi PROPERTIES EXPORT_NAME mpi POSITION_INDEPENDENT_CODE ON)
target_link_libraries(semielim_mpi PUBLIC semielim::semielim MPI::MPI_CXX)
