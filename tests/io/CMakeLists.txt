find_package(ZLIB REQUIRED)
find_package(PNG REQUIRED)

add_library(io_any_bytes STATIC any_bytes.cpp)
target_link_libraries(io_any_bytes PUBLIC semielim::io PRIVATE ZLIB::ZLIB)
semielim_host_only(io_any_bytes)

semielim_add_test(io_test
  SOURCES csv_test.cpp dense_test.cpp dimacs_test.cpp edge_list_test.cpp matrix_market_test.cpp networkx_test.cpp
          table_test.cpp text_forms_test.cpp tntp_test.cpp vertices_test.cpp
  LIBRARIES io_any_bytes PNG::PNG)
semielim_host_only(io_test)

# The `fuzz` preset sets the flag.
if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
  add_executable(fuzz-readers fuzz.cpp)
  target_link_libraries(fuzz-readers PRIVATE io_any_bytes)
  target_link_options(fuzz-readers PRIVATE -fsanitize=fuzzer)
endif()
