#include "preamble.hpp"

#include "text.hpp"

namespace semielim::io {
namespace {

Row comment_words(Lines const& lines) {
  Row words;
  for (std::string_view field : lines.fields()) {
    if (words.empty()) field.remove_prefix(std::min(field.find_first_not_of("#%"), field.size()));
    if (!field.empty()) words.push_back(unquoted(trimmed(field)));
  }
  return words;
}

/// `% sym|asym|bip WEIGHTS`
void read_konect_kind(Lines const& lines, Row const& words, Preamble& preamble) {
  std::string const shape = lower_case(words[0]);
  std::string const weights = words.size() > 1 ? lower_case(words[1]) : "";
  if (shape == "bip") {
    lines.fail(
        "a bipartite KONECT network numbers its two sides separately, which is not read (give the sides "
        "different names, and replace this line with `% sym`)");
  }
  if (weights == "dynamic") {
    lines.fail(
        "a dynamic KONECT network lists additions and removals of edges, which are not read (list the "
        "edges of one moment)");
  }
  preamble.is_konect = true;
  preamble.directed = shape == "asym";
  preamble.has_weights = !is_one_of(weights, {"unweighted", "positive"});
}

}  // namespace

Preamble read_preamble(Lines lines, char separator) {
  Preamble preamble;
  bool follows_kind = false;
  while (lines.next() && is_comment(lines)) {
    Row const words = comment_words(lines);
    if (words.empty()) continue;
    std::string const first = lower_case(words[0]);
    bool const is_kind = lines[0][0] == '%' && words.size() <= 2 && is_one_of(first, {"sym", "asym", "bip"});
    if (is_kind) {
      read_konect_kind(lines, words, preamble);
    } else if (follows_kind && words.size() == 3 &&
               std::ranges::all_of(words, [](auto const& word) { return to_count(word).has_value(); })) {
      // `% edges vertices vertices`. Where a line may stand for several edges, the count is no count of
      // lines.
      auto const edges = to_count(words[0]).value_or(0);
      if (preamble.has_weights) preamble.edges = Promise(lines, edges, "edges");
      preamble.vertices =
          std::max(lines.extent(lines.size() - 2, "vertices"), lines.extent(lines.size() - 1, "vertices"));
    } else if (first == "undirected" && (words.size() == 1 || lower_case(words[1]).starts_with("graph"))) {
      // SNAP's files open with `# Undirected graph` or `# Directed graph`.
      preamble.directed = false;
    }
    follows_kind = is_kind;
    preamble.last_comment =
        separator != blanks && lines.split_again(separator) ? comment_words(lines) : words;
  }
  return preamble;
}

}  // namespace semielim::io
