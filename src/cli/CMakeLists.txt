find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)

# The only part of the program that sees Kokkos. Linking it privately keeps Kokkos's flags off the rest.
add_library(semielim_cli_device STATIC device/dense_graph.cpp device/device.cpp device/lone_finder.cpp device/paths.cpp
                                       device/solution.cpp npy_file.cpp)
semielim_in_batches(semielim_cli_device)
target_include_directories(semielim_cli_device PRIVATE . ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(semielim_cli_device PUBLIC semielim::io PRIVATE semielim::paths)

add_library(semielim_cli_progress STATIC progress.cpp)
target_link_libraries(semielim_cli_progress PRIVATE fmt::fmt-header-only Threads::Threads)
semielim_host_only(semielim_cli_progress)

# What both programs have.
add_library(semielim_cli_common OBJECT apsp.cpp centrality.cpp destination.cpp graph_input.cpp info.cpp options.cpp path.cpp
                                       program.cpp report.cpp solve_report.cpp)
# A header, because nvcc_wrapper mangles the quotes in a definition.
file(CONFIGURE OUTPUT version.hpp CONTENT "#define SEMIELIM_VERSION \"@PROJECT_VERSION@\"\n")
target_include_directories(semielim_cli_common PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(semielim_cli_common PUBLIC semielim_cli_device semielim_cli_progress fmt::fmt-header-only
                                                 nlohmann_json::nlohmann_json PRIVATE CLI11::CLI11)
semielim_host_only(semielim_cli_common)

add_executable(semielim_cli main.cpp solve.cpp)
set_target_properties(semielim_cli PROPERTIES OUTPUT_NAME semielim)
target_include_directories(semielim_cli PRIVATE .)
target_link_libraries(semielim_cli PRIVATE semielim_cli_common)
semielim_host_only(semielim_cli)
semielim_self_contained(semielim_cli)

if(TARGET semielim::mpi)
  add_subdirectory(mpi)
endif()
