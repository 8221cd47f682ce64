semielim_add_test(lapack_test SOURCES lapack_test.cpp ../support/main.cpp LIBRARIES semielim_lapack Kokkos::kokkos)
set_tests_properties(lapack_test PROPERTIES ENVIRONMENT OMP_PROC_BIND=false)

# A program that was not built with the sanitizers cannot preload a library that was.
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  return()
endif()

foreach(type s d c z)
  find_program(XLINTST_${type} xlintst${type} PATHS /usr/lib/${CMAKE_LIBRARY_ARCHITECTURE}/lapack)
  if(XLINTST_${type})
    add_test(NAME xlintst${type}
             COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/xlintst.sh ${type} ${XLINTST_${type}} $<TARGET_FILE:semielim_lapack>)
  else()
    message(WARNING "Found no xlintst${type} (Debian has it in liblapack-test), so that test is left out")
  endif()
endforeach()
