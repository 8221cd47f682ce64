#!/usr/bin/env bash
# commands.sh PROGRAM
# Runs each command line of the manual that gives the program a file of examples/data. It must succeed, and
# print the output that is shown below it, and any number that its comment names.
set -euo pipefail
program=$(readlink -f "$1")
# shellcheck source=tests/docs/markdown.sh
source "$(dirname "$0")/markdown.sh"

folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
# shellcheck disable=SC2016
on_pages '
  fence || /^\$ / { shown = "" }
  shown != "" { print > shown }
  kind != "" && /^(\$ )?(scripts\/run|(build\/bin\/)?semielim) .*examples\/data\// {
    name = folder "/" ++count
    if (sub(/^\$ /, "")) shown = name ".shown"
    sub(/^[^ ]+/, "\"$program\"")
    print > (name ".command")
  }' folder="$folder"
ln -s "$PWD/examples" "$folder/examples"
cd "$folder"

# The values on these lines depend on the machine.
steady() { sed -E 's/^(ran on|method|trusted digits|backward error) .*/\1/' "$1"; }

for command in *.command; do
  cat "$command"
  program=$program bash "$command" >printed
  shown=${command%.command}.shown
  if [[ -e $shown ]]; then diff -u <(steady "$shown") <(steady printed); fi
  while read -r number; do
    grep -qwF "$number" printed || { echo "it did not print $number" >&2 && exit 1; }
  done < <(sed -n 's/.* # //p' "$command" | grep -oE '[0-9]+(\.[0-9]+)?')
done
