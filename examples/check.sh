#!/usr/bin/env bash
# check.sh NAME COMMAND...
# Runs an example, which must succeed. What it prints must be the block under its name in docs/gallery.md,
# and a picture that it draws must be the one in docs/.
set -euo pipefail
docs=$(dirname "$(readlink -f "$0")")/../docs
name=$1
shift

folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"
"$@" >printed

awk -v name="$name" '/^```/ { shown = 0 } shown; /^\$ / && $NF == "build/bin/example-" name { shown = 1 }' \
  "$docs/gallery.md" >shown
diff -u shown printed
if [[ -e $name.svg || -e $docs/$name.svg ]]; then cmp "$docs/$name.svg" "$name.svg"; fi
