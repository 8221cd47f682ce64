#include "split.hpp"

#include "text.hpp"

namespace semielim::io {
namespace {

/// From an opening quote to just past the closing one, or to the end of the line. Two quotes in a row stand
/// for one.
char const* skip_quoted(char const* p) {
  for (++p; !is_control(*p) || *p == '\t'; ++p) {
    if (*p == '"' && *++p != '"') break;
  }
  return p;
}

/// The same across lines. Null if the quote is not closed before `end`.
char const* skip_quoted_lines(char const* p, char const* end, std::size_t& lines) {
  for (++p; p < end; ++p) {
    if (*p == '"' && *++p != '"') return p;
    if (is_control(*p)) lines += static_cast<std::size_t>(*p == '\r' || (*p == '\n' && p[-1] != '\r'));
  }
  return nullptr;
}

char const* skip_field(char const* p) {
  if (*p == '"') p = skip_quoted(p);
  for (;; ++p) {
    while (is_plain(*p)) ++p;
    if (*p == ' ' || is_control(*p) || blank_at(p) != 0) return p;
  }
}

}  // namespace

char const* split_at_blanks(char const* p, std::vector<std::string_view>& fields) {
  while (!ends_line(*p)) {
    if (!is_plain(*p)) {
      if (std::size_t const blank = blank_at(p); blank != 0) {
        p += blank;
        continue;
      }
      if (is_control(*p)) break;
    }
    char const* const start = p;
    p = skip_field(p);
    fields.emplace_back(start, static_cast<std::size_t>(p - start));
  }
  return p;
}

char const* split_at(char separator, char const* p, char const* end, std::vector<std::string_view>& fields,
                     std::size_t& inner_lines) {
  for (;; ++p) {
    while (!is_plain(*p) && *p != separator && blank_at(p) != 0) p += blank_at(p);
    char const* const start = p;
    if (*p == '"') {
      std::size_t const before = inner_lines;
      p = skip_quoted_lines(p, end, inner_lines);
      // A quote on a later line that does not end a field opens another one: this one was never closed.
      if (p == nullptr || (inner_lines != before && *p != separator && is_plain(*p))) return nullptr;
    }
    while (*p != separator && !ends_line(*p)) ++p;
    std::string_view const field(start, static_cast<std::size_t>(p - start));
    fields.push_back(field.empty() || is_plain(field.back()) ? field : trimmed(field));
    if (*p != separator) return p;
  }
}

}  // namespace semielim::io
