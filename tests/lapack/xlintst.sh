#!/usr/bin/env bash
# xlintst.sh TYPE PROGRAM LIBRARY: runs the general-matrix paths of LAPACK's own test program with LIBRARY preloaded.
set -euo pipefail
type=$1 program=$2 library=$3
path=${type^^}GE
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

# In order: the values of M, N, NRHS, NB and NX, and RANK; the threshold; routines, drivers and error exits.
LD_PRELOAD=$library LD_DEBUG=bindings LD_DEBUG_OUTPUT=$folder/bindings "$program" >"$folder/output" <<INPUT
semielim
9
0 1 2 3 5 13 33 70 132
9
0 1 2 3 5 13 33 70 132
3
1 2 15
1
20
1
1
50
30.0
T
T
T
$path 11
INPUT
cat "$folder/output"

fail() {
  echo "$0: $*" >&2
  exit 1
}

# The program exits with 0 whatever it finds.
! grep -qiE 'fail|\*\*\*' "$folder/output" || fail "LAPACK reports a failure"
for part in routines drivers; do
  grep -qE "All tests for $path $part +passed the threshold" "$folder/output" || fail "the $part did not run"
  grep -qE "$path $part passed the tests of the error exits" "$folder/output" || fail "the error exits did not run"
done
for routine in getrf getrs getri gesv; do
  grep -qF "to $library [0]: normal symbol \`$type${routine}_'" "$folder"/bindings.* ||
    fail "$type$routine was not taken from $library"
done
