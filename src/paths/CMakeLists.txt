semielim_import_library(amd amd.h REQUIRED)

# The parts that see no Kokkos, and so are spared its flags and its compiler.
add_library(semielim_graphs OBJECT choice.cpp coding.cpp components.cpp decimal_unit.cpp network.cpp
                                   potentials.cpp reachability.cpp route.cpp shares.cpp structure.cpp survey.cpp tree.cpp)
set_target_properties(semielim_graphs PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(semielim_graphs PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(semielim_graphs PRIVATE semielim::amd)
semielim_host_only(semielim_graphs)

add_library(semielim_paths STATIC betweenness.cpp centrality.cpp dense_bound.cpp dense_network.cpp dense_trees.cpp
                                  host_engine.cpp second_column.cpp solver.cpp weight_matrix.cpp wide_bottleneck.cpp
                                  $<TARGET_OBJECTS:semielim_graphs>)
semielim_in_batches(semielim_paths)
add_library(semielim::paths ALIAS semielim_paths)
set_target_properties(semielim_paths PROPERTIES EXPORT_NAME paths POSITION_INDEPENDENT_CODE ON)
target_include_directories(semielim_paths PRIVATE .)
target_link_libraries(semielim_paths PUBLIC semielim::semielim PRIVATE semielim::amd)

# One translation unit for each semiring that a goal is coded in.
foreach(algebra min_plus<std::uint16_t> min_plus<std::int32_t> min_plus<std::int64_t> min_plus<double>
                min_max<std::uint16_t> min_max<std::int32_t> Reliability plus_times<double>)
  string(MAKE_C_IDENTIFIER ${algebra} name)
  configure_file(engine.cpp.in ${name}.cpp @ONLY)
  target_sources(semielim_paths PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
endforeach()
