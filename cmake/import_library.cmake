# Defines the target semielim::<name>, if it is found, for a C library that ships no CMake package. The installed
# package calls this too, so it looks on the user's machine instead of recording a path from the builder's.
# semielim_import_library(name header [REQUIRED])
function(semielim_import_library name header)
  string(TOUPPER ${name} prefix)
  find_path(${prefix}_INCLUDE_DIR ${header} PATH_SUFFIXES suitesparse ${ARGN})
  find_library(${prefix}_LIBRARY ${name} ${ARGN})
  if(${prefix}_INCLUDE_DIR AND ${prefix}_LIBRARY AND NOT TARGET semielim::${name})
    add_library(semielim::${name} UNKNOWN IMPORTED)
    set_target_properties(semielim::${name} PROPERTIES IMPORTED_LOCATION "${${prefix}_LIBRARY}"
                                                       INTERFACE_INCLUDE_DIRECTORIES "${${prefix}_INCLUDE_DIR}")
  endif()
endfunction()
