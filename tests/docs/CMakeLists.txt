# The manual's code, commands and links. extract.sh turns the blocks of code into files, and each test includes one
# between its inputs and its assertions.

# It runs in every build, since a page may be new. The stamp changes only with a block.
set(blocks ${CMAKE_CURRENT_BINARY_DIR}/blocks)
add_custom_target(docs_extract COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/extract.sh ${blocks} BYPRODUCTS ${blocks}.stamp
                  COMMENT "Extracting the manual's code")
set_source_files_properties(blocks_test.cpp mpi_test.cpp readme.cpp PROPERTIES OBJECT_DEPENDS ${blocks}.stamp)
include_directories(${CMAKE_CURRENT_BINARY_DIR})

# The inputs are tiny, and the kernels of an algebra that the library does not hold take long to optimise.
string(TOUPPER "${CMAKE_BUILD_TYPE}" type)
string(REGEX REPLACE "-O[1-3s]" "-O0" CMAKE_CXX_FLAGS_${type} "${CMAKE_CXX_FLAGS_${type}}")

semielim_add_test(docs_blocks SOURCES blocks_test.cpp ../support/main.cpp
                  LIBRARIES semielim::semielim ${REFERENCE_LAPACK} $<TARGET_NAME_IF_EXISTS:semielim::paths>
                            $<TARGET_NAME_IF_EXISTS:semielim::io> $<TARGET_NAME_IF_EXISTS:Kokkos::kokkoskernels>)
target_compile_definitions(docs_blocks PRIVATE $<$<TARGET_EXISTS:semielim::paths>:SEMIELIM_HAS_PATHS>
                                               $<$<TARGET_EXISTS:semielim::io>:SEMIELIM_HAS_IO>)
add_dependencies(docs_blocks docs_extract)
set_tests_properties(docs_blocks PROPERTIES ENVIRONMENT OMP_PROC_BIND=false
                                            WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/examples/data)

add_executable(docs_readme readme.cpp)
target_link_libraries(docs_readme PRIVATE semielim::semielim)
add_dependencies(docs_readme docs_extract)
add_test(NAME docs_readme COMMAND ${PROJECT_SOURCE_DIR}/examples/expect.sh "from 3 to 1: 10$" $<TARGET_FILE:docs_readme>)

if(TARGET semielim_mpi)
  add_executable(docs_mpi mpi_test.cpp ../support/mpi_main.cpp)
  target_link_libraries(docs_mpi PRIVATE semielim::mpi GTest::gtest)
  add_dependencies(docs_mpi docs_extract)
  semielim_add_mpi_test(docs_mpi 2 $<TARGET_FILE:docs_mpi>)
endif()

# The blocks of Python make their own assertions. .ci/run installs the SciPy that they need.
set(python ${PROJECT_SOURCE_DIR}/build-deps/python/bin/python)
add_test(NAME docs_scipy COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/scipy.sh ${python} ${blocks})
set_tests_properties(docs_scipy PROPERTIES SKIP_RETURN_CODE 77)

add_test(NAME docs_links COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/links.sh)
if(TARGET semielim_cli)
  add_test(NAME docs_commands COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/commands.sh $<TARGET_FILE:semielim_cli>)
endif()
