#include "dictionary.hpp"

namespace semielim::io {
namespace {

/// From an opening quote to the closing one, or past the end.
std::size_t skip_string(std::string_view text, std::size_t at) {
  char const quote = text[at++];
  while (at < text.size() && text[at] != quote) at += text[at] == '\\' ? 2 : 1;
  return at;
}

/// The first colon, comma or closing bracket that is outside all strings and brackets, or else the end.
std::size_t end_of_term(std::string_view text, std::size_t at) {
  for (int depth = 0; at < text.size(); ++at) {
    char const c = text[at];
    if (is_quote(c)) {
      at = skip_string(text, at);
    } else if (c == '(' || c == '[' || c == '{') {
      ++depth;
    } else if (c == ')' || c == ']' || c == '}') {
      if (depth-- == 0) return at;
    } else if (depth == 0 && (c == ':' || c == ',')) {
      return at;
    }
  }
  return text.size();
}

inline std::string_view unwrapped(std::string_view term) {
  while (term.starts_with(' ')) term.remove_prefix(1);
  while (term.ends_with(' ')) term.remove_suffix(1);
  if (term.ends_with(')') && (term.starts_with("np.") || term.starts_with("Decimal("))) {
    term.remove_suffix(1);
    term.remove_prefix(term.find('(') + 1);
  }
  return term.size() >= 2 && is_quote(term[0]) && term.back() == term[0] ? term.substr(1, term.size() - 2)
                                                                         : term;
}

}  // namespace

bool split_dictionary(std::string_view text, std::vector<Attribute>& items) {
  if (text == "{}") return true;
  if (!text.starts_with('{')) return false;
  for (std::size_t start = 1;;) {
    std::size_t const colon = end_of_term(text, start);
    if (colon == text.size() || text[colon] != ':') return false;
    std::size_t const end = end_of_term(text, colon + 1);
    if (end == text.size()) return false;
    Attribute& item = items.emplace_back();
    item.key = unwrapped(text.substr(start, colon - start));
    item.value = unwrapped(text.substr(colon + 1, end - colon - 1));
    if (text[end] != ',') return text.substr(end) == "}";
    start = end + 1;
  }
}

}  // namespace semielim::io
