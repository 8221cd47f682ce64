# Follows the Markdown files for the program that is loaded after this one. On each line:
#   anchor   the heading above it, as GitHub links to it
#   heading  whether it is that heading
#   fence    whether it opens or closes a block of code
#   kind     the language of the block that it opens or lies in, "text" if that names none, and otherwise ""

FNR == 1 { anchor = kind = "" }

{
  fence = /^ *```/
  if (fence) {
    kind = kind != "" ? "" : $1 == "```" ? "text" : substr($1, 4)
  }
  heading = kind == "" && /^#+ /
  if (heading) {
    anchor = tolower($0)
    sub(/^#+ +/, "", anchor)
    gsub(/[^a-z0-9 _-]/, "", anchor)
    gsub(/ /, "-", anchor)
    if (repeats[FILENAME, anchor]++) anchor = anchor "-" (repeats[FILENAME, anchor] - 1)
  }
}
