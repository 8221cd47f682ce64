find_package(FastFloat REQUIRED)

add_library(semielim_io STATIC
  columns.cpp dimacs.cpp edge_list.cpp format.cpp lines.cpp matrix_market.cpp matrix_market_graph.cpp memory.cpp
  output_file.cpp preamble.cpp read.cpp table.cpp text.cpp vertex_names.cpp)
add_library(semielim::io ALIAS semielim_io)
set_target_properties(semielim_io PROPERTIES EXPORT_NAME io POSITION_INDEPENDENT_CODE ON)
target_include_directories(semielim_io PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_compile_features(semielim_io PUBLIC cxx_std_20)
# Both are headers only, so the installed library depends on neither.
target_link_libraries(semielim_io PRIVATE $<BUILD_INTERFACE:FastFloat::fast_float> $<BUILD_INTERFACE:fmt::fmt-header-only>)
semielim_host_only(semielim_io)

install(TARGETS semielim_io EXPORT semielim-targets INCLUDES DESTINATION include)
