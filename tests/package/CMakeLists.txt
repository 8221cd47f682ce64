# A user's project, which the test `package` builds against the installed library.
cmake_minimum_required(VERSION 3.22)
project(user LANGUAGES CXX)

set(CMAKE_CXX_EXTENSIONS OFF)
find_package(semielim 0.1 REQUIRED OPTIONAL_COMPONENTS mpi)
add_executable(user user.cpp)
target_link_libraries(user PRIVATE semielim::semielim)
if(semielim_mpi_FOUND)
  add_executable(mpi-user ../mpi/failing.cpp)
  target_link_libraries(mpi-user PRIVATE semielim::mpi)
endif()
