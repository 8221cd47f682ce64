# A user's project, which the test `package` builds against the installed library.
cmake_minimum_required(VERSION 3.22)
project(user LANGUAGES CXX)

set(CMAKE_CXX_EXTENSIONS OFF)
find_package(semielim 0.1 REQUIRED)
add_executable(user user.cpp)
target_link_libraries(user PRIVATE semielim::semielim)
