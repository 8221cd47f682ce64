find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)

# The only part of the program that sees Kokkos. Linking it privately keeps Kokkos's flags off the rest.
add_library(semielim_cli_device STATIC decimal_unit.cpp device/device.cpp device/distances.cpp device/solution.cpp)
target_link_libraries(semielim_cli_device PUBLIC semielim::io PRIVATE semielim::semielim)

add_library(semielim_cli_progress STATIC progress.cpp)
target_compile_features(semielim_cli_progress PUBLIC cxx_std_20)
target_link_libraries(semielim_cli_progress PRIVATE fmt::fmt-header-only Threads::Threads)
semielim_host_only(semielim_cli_progress)

add_executable(semielim_cli apsp.cpp info.cpp main.cpp negative_cycle.cpp network.cpp precision.cpp report.cpp solve.cpp)
set_target_properties(semielim_cli PROPERTIES OUTPUT_NAME semielim)
# A header, because nvcc_wrapper mangles the quotes in a definition.
file(CONFIGURE OUTPUT version.hpp CONTENT "#define SEMIELIM_VERSION \"@PROJECT_VERSION@\"\n")
target_include_directories(semielim_cli PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(semielim_cli PRIVATE semielim_cli_device semielim_cli_progress CLI11::CLI11 fmt::fmt-header-only
                                           nlohmann_json::nlohmann_json)
semielim_host_only(semielim_cli)

install(TARGETS semielim_cli)
