#!/usr/bin/env bash
# relocate.sh BUILD [CMAKE OPTION...]
# Installs a build, moves the prefix, and builds and runs the user's project against it.
set -euo pipefail
here=$(dirname "$(readlink -f "$0")")
build=$1
shift

folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cmake --install "$build" --prefix "$folder/first" >/dev/null
mv "$folder/first" "$folder/moved"

cmake -S "$here" -B "$folder/user" -DCMAKE_PREFIX_PATH="$folder/moved" "$@"
package=$(sed -n 's/^semielim_DIR:PATH=//p' "$folder/user/CMakeCache.txt")
if [[ $package != "$folder/moved"/* ]]; then
  echo "$0: found another semielim, in $package" >&2
  exit 1
fi
if grep -E '[";:]/[[:alnum:]]' "$package"/*-targets*.cmake; then
  echo "$0: the exported targets hold the absolute paths above" >&2
  exit 1
fi
cmake --build "$folder/user"
ctest --test-dir "$folder/user" --output-on-failure --no-tests=error
