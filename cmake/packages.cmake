# CPack: a tarball, and a .deb where there are Debian's tools.

set(CPACK_GENERATOR TGZ)
find_program(DPKG_SHLIBDEPS dpkg-shlibdeps)
if(DPKG_SHLIBDEPS)
  list(APPEND CPACK_GENERATOR DEB)
endif()

set(CPACK_PACKAGE_CONTACT "The semielim authors" CACHE STRING "The maintainer of the packages")
set(CPACK_PACKAGE_VENDOR "${CPACK_PACKAGE_CONTACT}")
set(CPACK_PACKAGE_DESCRIPTION "The programs, the C++ library with its CMake package, and a drop-in for LAPACK's LU.")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
string(TOLOWER "semielim-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}" CPACK_PACKAGE_FILE_NAME)
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_SOURCE_IGNORE_FILES "/\\.git(/|$)" "/build(-[a-z]+)?/")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
    "g++ (>= 4:16), cmake (>= 4.4), libsuitesparse-dev, libpng-dev, libutf8proc-dev, zlib1g-dev, libopenmpi-dev, openmpi-bin")

# Flags that let the compiler use instructions that an older processor lacks. Kokkos_ARCH_* passes some on.
string(TOUPPER "${CMAKE_BUILD_TYPE}" configuration)
get_target_property(kokkos_flags Kokkos::kokkoscore INTERFACE_COMPILE_OPTIONS)
string(REGEX MATCHALL "-m(arch=|cpu=|avx|bmi|f16c|fma|lzcnt|popcnt|s?sse[34])[^ ;>]*" CPACK_SEMIELIM_PROCESSOR_FLAGS
       "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${configuration}} ${kokkos_flags}")
list(REMOVE_ITEM CPACK_SEMIELIM_PROCESSOR_FLAGS -march=x86-64 -march=armv8-a)
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_LIST_DIR}/refuse_processor_flags.cmake)

include(CPack)
