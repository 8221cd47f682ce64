# shellcheck shell=bash
# From a bare machine to a built target in build/, and its tests.

# shellcheck source=scripts/lib/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
# shellcheck source=scripts/lib/kokkos.sh
source "$root/scripts/lib/kokkos.sh"

packages=(ninja-build xz-utils libcli11-dev nlohmann-json3-dev libfast-float-dev libfmt-dev
  zlib1g-dev libpng-dev libutf8proc-dev robin-map-dev libsuitesparse-dev libgtest-dev libgmock-dev
  liblapack-dev liblapack-test libopenmpi-dev openmpi-bin)
requirements="this needs GCC 16, CMake 4.4, Ninja, Kokkos 3.4 or later with OpenMP, CLI11,
nlohmann-json, fast_float, fmt, zlib, libpng, utf8proc, robin-map, SuiteSparse, GoogleTest and LAPACK.
Install them, put those outside the system's folders on CMAKE_PREFIX_PATH, and run this again.
docs/building.md has the details."

# Succeeds if there is a Kokkos to build with, and leaves the options that select it in $deps/search/options.
find_kokkos() {
  rm -rf "$deps/search"
  quietly cmake -S "$root/scripts/lib/find-kokkos" -B "$deps/search" -G Ninja -DPRIVATE_PREFIX="$deps/kokkos" ||
    fail "the search for Kokkos failed; $requirements"
  [[ -f $deps/search/options ]]
}

install_dependencies() { if has_apt; then install_packages "${packages[@]}"; fi; }

# Installs what is missing, Kokkos included, and leaves the options that select that Kokkos in kokkos_options.
prepare() {
  command -v cmake >/dev/null || fail "found no cmake; $requirements"
  install_dependencies
  if ! find_kokkos; then
    has_apt || fail "found no threaded Kokkos; $requirements"
    rm -rf "$deps/kokkos"
    build_kokkos "$deps/kokkos"
    find_kokkos || fail "the distribution's Kokkos is too old; $requirements"
  fi
  mapfile -t kokkos_options <"$deps/search/options"
}

# configure PRESET [CMAKE OPTION...], after `prepare`.
configure() {
  say "configuring the preset $1 with ${kokkos_options[*]}"
  quietly cmake -S "$root" --preset "$1" "${kokkos_options[@]}" "${@:2}" ||
    fail "CMake could not configure the project; $requirements"
}

# Brings target $1 up to date. It prints to stderr only, and leaves stdin for the program.
build() (
  exec </dev/null >&2
  mkdir -p "$deps"
  # Two runs at once, as in a pipeline, take turns.
  exec 9>"$deps/lock"
  if command -v flock >/dev/null; then flock 9; fi
  install_dependencies

  stamp=$root/build/configured-for
  settings="$root|${CMAKE_PREFIX_PATH:-}|${Kokkos_ROOT:-}|${CXX:-}|${NVCC_WRAPPER_DEFAULT_COMPILER:-}|${SEMIELIM_CMAKE_ARGS:-}"
  if [[ ! -f $root/build/CMakeCache.txt || ! -f $stamp || $(<"$stamp") != "$settings" ]]; then
    rm -f "$stamp"
    prepare
    # A cache made for another Kokkos holds that one's compiler and libraries.
    rm -rf "$root/build/CMakeCache.txt" "$root/build/CMakeFiles"
    read -ra extra <<<"${SEMIELIM_CMAKE_ARGS:-}"
    configure release "${extra[@]}"
    printf '%s\n' "$settings" >"$stamp"
  fi
  if [[ $(ninja -C "$root/build" -n "$1" 2>&1) != *"no work to do"* ]]; then
    cmake --build "$root/build" --target "$1" || fail "the build failed"
  fi
)

# run_tests PRESET [CTEST OPTION...]
run_tests() (
  if [[ ! -v SEMIELIM_DATA && -d $root/../shared/data ]]; then
    SEMIELIM_DATA=$root/../shared/data
  fi
  # The tests run in other folders, so a relative path would lead nowhere.
  if [[ -n ${SEMIELIM_DATA:-} ]]; then
    SEMIELIM_DATA=$(realpath -e "$SEMIELIM_DATA")
    export SEMIELIM_DATA
  fi
  cd "$root" && ctest --preset "$@"
)
