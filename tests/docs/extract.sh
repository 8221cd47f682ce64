#!/usr/bin/env bash
# extract.sh FOLDER
# Writes each C++ and Python block of the manual to FOLDER/PAGE.HEADING.inc or .py, with a number after the
# heading from its second such block on. Fails if no test here includes a C++ block.
# FOLDER and FOLDER.stamp change only if a block has, so that editing the prose recompiles nothing.
set -euo pipefail
folder=$(readlink -m "$1")
# shellcheck source=tests/docs/markdown.sh
source "$(dirname "$0")/markdown.sh"

draft=$(mktemp -d)
trap 'rm -rf "$draft"' EXIT
# shellcheck disable=SC2016
on_pages '
  kind != "cpp" && kind != "python" { next }
  !fence { print > file; next }
  {
    page = FILENAME
    gsub(/^.*\/|\.md$/, "", page)
    number = ++count[page, anchor, kind]
    file = draft "/" page "." anchor (number > 1 ? "." number : "") (kind == "cpp" ? ".inc" : ".py")
  }' draft="$draft"

status=0
for block in "$draft"/*.inc; do
  line="#include \"blocks/${block##*/}\""
  grep -qxF "$line" "$here"/*.cpp && continue
  echo "No test covers a C++ block of the manual. A test in tests/docs needs the line: $line" >&2
  status=1
done
((status == 0)) || exit 1

if [[ ! -e $folder.stamp ]] || ! diff -r "$draft" "$folder" &>/dev/null; then
  rm -rf "$folder"
  cp -r "$draft" "$folder"
  touch "$folder.stamp"
fi
