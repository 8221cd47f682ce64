#!/usr/bin/env bash
# Every relative link of the manual leads to a file, and to a heading of it if it names one.
set -euo pipefail
# shellcheck source=tests/docs/markdown.sh
source "$(dirname "$0")/markdown.sh"

declare -A is_heading
while read -r page anchor; do
  is_heading[$(readlink -f "$page")#$anchor]=1
done < <(on_pages 'heading { print FILENAME, anchor }')

# shellcheck disable=SC2016
links=$(on_pages '
  kind == "" {
    rest = $0
    gsub(/`[^`]*`/, "", rest)
    for (; match(rest, /\]\([^)]+\)/); rest = substr(rest, RSTART + RLENGTH)) {
      link = substr(rest, RSTART + 2, RLENGTH - 3)
      if (link !~ /^[a-z]+:/) print FILENAME, FNR, link
    }
  }')
[[ -n $links ]] || { echo "found no links" >&2 && exit 1; }

status=0
while read -r page line link; do
  file=${link%%#*}
  target=$(readlink -m "${page%/*}/${file:-${page##*/}}")
  if [[ ! -e $target ]]; then
    echo "$page:$line: there is no file $file" >&2
    status=1
  elif [[ $link == *#* && -z ${is_heading[$target#${link#*#}]:-} ]]; then
    echo "$page:$line: there is no heading $link" >&2
    status=1
  fi
done <<<"$links"
exit "$status"
