# shellcheck shell=bash
# What the checks of the manual share. They run in the project's root.

here=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
cd "$here/../.." || exit

# on_pages PROGRAM [VARIABLE=VALUE...] runs an awk program over every page, after markdown.awk.
on_pages() {
  LC_ALL=C awk "$(<"$here/markdown.awk")"$'\n'"$1" "${@:2}" ./*.md docs/*.md
}
