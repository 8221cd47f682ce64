find_package(FastFloat REQUIRED)
find_package(tsl-robin-map REQUIRED)
find_package(ZLIB REQUIRED)
find_package(PNG REQUIRED)
find_package(Threads REQUIRED)
semielim_import_library(utf8proc utf8proc.h REQUIRED)

add_library(semielim_io STATIC
  # From bytes to fields
  decimal_marks.cpp format.cpp inflater.cpp input.cpp lines.cpp memory.cpp source.cpp split.cpp text.cpp
  # Tables of text
  columns.cpp grid.cpp headings.cpp preamble.cpp sample.cpp sheet.cpp
  # Graphs
  adjacency.cpp dictionary.cpp dimacs.cpp edge_list.cpp grid_graph.cpp matrix_market_graph.cpp networkx.cpp
  read_graph.cpp tntp.cpp vertex_names.cpp vertices.cpp
  # Matrices
  matrix_market.cpp npy.cpp npy_entries.cpp read_matrix.cpp visit_matrix.cpp
  # Writing
  csv_encoder.cpp heat_map_encoder.cpp matrix_market_encoder.cpp number_text.cpp output_file.cpp table.cpp)
add_library(semielim::io ALIAS semielim_io)
set_target_properties(semielim_io PROPERTIES EXPORT_NAME io POSITION_INDEPENDENT_CODE ON)
target_include_directories(semielim_io PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_compile_features(semielim_io PUBLIC cxx_std_20)
# The first three are headers only, so the installed library does not depend on them.
target_link_libraries(semielim_io PRIVATE "$<BUILD_LOCAL_INTERFACE:FastFloat::fast_float;fmt::fmt-header-only;tsl::robin_map>"
                                          PNG::PNG ZLIB::ZLIB semielim::utf8proc ${CMAKE_THREAD_LIBS_INIT})
semielim_host_only(semielim_io)
