semielim_add_test(io_test
  SOURCES dimacs_test.cpp edge_list_test.cpp matrix_market_test.cpp table_test.cpp text_forms_test.cpp
  LIBRARIES semielim::io)
semielim_host_only(io_test)
