#!/usr/bin/env bash
# expect.sh PATTERN COMMAND...
# Runs a command, which must succeed and print a line that matches the extended regular expression.
# CTest's own PASS_REGULAR_EXPRESSION ignores the exit status.
set -euo pipefail
pattern=$1
shift

printed=$("$@")
if ! grep -E -- "$pattern" <<<"$printed"; then
  printf '%s\nNo line above matches: %s\n' "$printed" "$pattern" >&2
  exit 1
fi
