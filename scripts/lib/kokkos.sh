# shellcheck shell=bash
# Builds a threaded Kokkos from the distribution's source package, whose binary package may be Serial only.

# Writes into folder $1 an apt configuration whose sources are the deb-src twins of the system's own,
# and whose state is private to that folder.
write_source_configuration() {
  local folder=$1 list parts file
  eval "$(apt-config shell list Dir::Etc::sourcelist/f parts Dir::Etc::sourceparts/d)"
  mkdir -p "$folder"/{sources,lists/partial,cache/archives/partial}
  for file in "$list" "$parts"/*.list; do
    [[ ! -r $file ]] || sed -nE 's/^\s*deb\s/deb-src /p' "$file"
  done >"$folder/sources.list"
  for file in "$parts"/*.sources; do
    [[ ! -r $file ]] || sed -E 's/^Types:.*/Types: deb-src/I' "$file" >"$folder/sources/${file##*/}"
  done
  # The system's update hooks act on the system's own cache, so they are cleared.
  cat >"$folder/apt.conf" <<EOF
Dir::Etc::sourcelist "$folder/sources.list";
Dir::Etc::sourceparts "$folder/sources";
Dir::State::lists "$folder/lists";
Dir::Cache "$folder/cache";
#clear APT::Update;
EOF
}

# Unpacks the source of Kokkos into $1/source. Older releases carry it only as a part of Trilinos.
download_kokkos() {
  local folder=$1
  local apt=(apt-get -c "$folder/apt.conf")
  local download=("${apt[@]}" source --only-source --download-only --tar-only)
  write_source_configuration "$folder"
  # A repository without source packages fails the update, and does not matter.
  "${apt[@]}" update >"$folder/update.log" 2>&1 || true
  mkdir "$folder/source"
  if (cd "$folder" && "${download[@]}" kokkos &>/dev/null); then
    tar -xf "$folder"/kokkos_*.orig.tar.?z -C "$folder/source" --strip-components=1
  elif (cd "$folder" && quietly "${download[@]}" trilinos); then
    tar -xf "$folder"/trilinos_*.orig.tar.?z -C "$folder/source" --strip-components=3 \
      --wildcards --no-wildcards-match-slash '*/packages/kokkos'
  else
    cat "$folder/update.log" >&2
    fail "found no source package kokkos or trilinos (Ubuntu has them in universe);" \
      "install Kokkos 3.4 or later and put it on CMAKE_PREFIX_PATH"
  fi
}

# Installs Kokkos with OpenMP and Serial into the prefix $1.
build_kokkos() (
  prefix=$1
  folder=$(mktemp -d)
  trap 'rm -rf "$folder"' EXIT
  chmod a+rx "$folder"  # apt downloads as an unprivileged user where it can.
  say "downloading the source of Kokkos"
  download_kokkos "$folder"

  # Kokkos 3 has an option of its own for the language standard, which later versions refuse, and it forgets to
  # include a header.
  options=(-DCMAKE_CXX_STANDARD=20)
  if grep -qi 'set(Kokkos_VERSION_MAJOR 3)' "$folder/source/CMakeLists.txt"; then
    options=(-DKokkos_CXX_STANDARD=20 "-DCMAKE_CXX_FLAGS=-include cstdint")
  fi
  say "building Kokkos into $prefix"
  quietly cmake -S "$folder/source" -B "$folder/build" -G Ninja -DCMAKE_BUILD_TYPE=Release "${options[@]}" \
    -DKokkos_ENABLE_OPENMP=ON -DKokkos_ENABLE_SERIAL=ON -DCMAKE_POSITION_INDEPENDENT_CODE=ON \
    -DCMAKE_INSTALL_PREFIX="$prefix" -DCMAKE_INSTALL_LIBDIR=lib
  quietly cmake --build "$folder/build"
  # The prefix appears in one step, so an interrupted run leaves no half of it.
  DESTDIR=$prefix.partial quietly cmake --install "$folder/build"
  # semielim's packages carry this prefix, and must carry the licence with it.
  install -D -m 644 "$folder/source/LICENSE" "$prefix.partial$prefix/share/doc/LICENSE"
  mv "$prefix.partial$prefix" "$prefix"
  rm -rf "$prefix.partial"
)
