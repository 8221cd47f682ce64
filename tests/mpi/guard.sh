#!/usr/bin/env bash
# guard.sh MPIEXEC… PROGRAM: however four ranks fail, they end with one message, its status, and no file.
set -euo pipefail
launch=("$@")
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

check() {
  local output status=0
  output=$("${launch[@]}" "$1" "$folder" 2>&1) || status=$?
  local found
  found="status $status, messages $(grep -c '^fault$' <<<"$output" || true), files '$(ls -A "$folder")'"
  [[ $found == "$2" ]] && return
  printf '%s: expected %s, but found %s\n%s\n' "$1" "$2" "$found" "$output"
  return 1
}

check all "status 3, messages 1, files ''"
check one-at-the-end "status 1, messages 1, files ''"
check one "status 2, messages 1, files ''"
check several "status 3, messages 1, files ''"
check none "status 0, messages 0, files 'result'"
