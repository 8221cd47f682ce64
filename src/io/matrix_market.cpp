#include "matrix_market.hpp"

#include <cmath>

#include <fmt/format.h>

#include "text.hpp"

namespace semielim::io {

MatrixMarket::MatrixMarket(Lines& lines) : lines_(lines) {
  read_banner();
  read_size();
  if (header_.is_array) lines_.source().allow_entries(static_cast<double>(header_.stored));
  promise_ = Promise(lines_, header_.stored, "entries");
  row_ = first_row(0);
}

bool MatrixMarket::next_line() {
  while (lines_.next()) {
    lines_.drop_comment('%', 0);
    if (lines_.size() > 0) return true;
  }
  return false;
}

void MatrixMarket::read_banner() {
  constexpr auto example = "`%%MatrixMarket matrix coordinate real general`";
  std::size_t at = 0;
  do {
    if (!lines_.next() || (lines_[0][0] != '%' && lines_[0][0] != '#')) {
      lines_.fail(
          fmt::format("the Matrix Market banner is missing (start the file with a line like {})", example));
    }
    at = find_banner(lines_);
  } while (at == 0);
  if (lines_.size() < at + 4)
    lines_.fail(fmt::format("the banner is incomplete (it should be like {})", example));

  // The position of the banner's next word among its choices.
  auto const choose = [&](std::initializer_list<std::string_view> choices) {
    std::string_view const word = lines_[at++];
    auto const* const found = std::ranges::find(choices, lower_case(word));
    if (found == choices.end()) {
      lines_.fail(fmt::format("the banner has {} in place of: {}", shown(word), fmt::join(choices, ", ")));
    }
    return static_cast<int>(found - choices.begin());
  };
  choose({"matrix"});
  header_.is_array = choose({"coordinate", "array"}) == 1;
  int const field = choose({"real", "complex", "pattern", "integer", "double", "unsigned-integer"});
  header_.field = field <= static_cast<int>(Field::pattern) ? static_cast<Field>(field) : Field::real;
  header_.symmetry = static_cast<Symmetry>(choose({"general", "symmetric", "skew-symmetric", "hermitian"}));

  if (header_.field == Field::pattern && (header_.is_array || header_.symmetry == Symmetry::skew)) {
    lines_.fail("a pattern has no values, so it cannot be an array or skew-symmetric (correct the banner)");
  }
}

void MatrixMarket::read_size() {
  std::string_view const form = header_.is_array ? "`rows columns`" : "`rows columns entries`";
  if (!next_line()) lines_.fail(fmt::format("the file ends before its size line, {}", form));
  if (lines_.size() != (header_.is_array ? 2U : 3U)) {
    lines_.fail(fmt::format("expected the size line, {}, but found {} (a comment starts with %)", form,
                            shown(lines_.text())));
  }
  std::uint64_t const m = header_.rows = lines_.extent(0, "rows");
  std::uint64_t const n = header_.columns = lines_.extent(1, "columns");
  if (header_.symmetry != Symmetry::general && m != n) {
    lines_.fail(fmt::format("a {} x {} matrix has no symmetry (the banner should say general)", m, n));
  }

  if (!header_.is_array) {
    header_.stored = lines_.count(2, "entries");
  } else if (header_.symmetry == Symmetry::general) {
    header_.stored = m * n;
  } else {
    header_.stored = n * (n + 1) / 2 - (header_.symmetry == Symmetry::skew ? n : 0);
  }
}

std::size_t MatrixMarket::first_row(std::size_t column) const {
  if (header_.symmetry == Symmetry::general) return 0;
  return header_.symmetry == Symmetry::skew ? column + 1 : column;
}

double MatrixMarket::number(std::size_t field) const {
  auto const value = to_number(lines_[field]);
  if (!value || std::isnan(*value)) lines_.fail("value " + why_not_a_number(lines_[field]));
  return *value;
}

bool MatrixMarket::next(Entry& entry) {
  if (!next_line()) {
    promise_.check_kept(lines_);
    return false;
  }
  promise_.count_line(lines_);

  bool const is_complex = header_.field == Field::complex;
  std::size_t const indices = header_.is_array ? 0 : 2;
  std::size_t const values = header_.field == Field::pattern ? 0 : 1 + static_cast<std::size_t>(is_complex);
  if (lines_.size() != indices + values) {
    std::vector<std::string_view> form{"row", "column", is_complex ? "real" : "value", "imaginary"};
    lines_.fail(fmt::format("the banner calls for `{}` on each line, but this one is {}",
                            fmt::join(std::span(form).subspan(2 - indices, indices + values), " "),
                            shown(lines_.text())));
  }

  if (header_.is_array) {
    entry.row = static_cast<std::int32_t>(row_);
    entry.column = static_cast<std::int32_t>(column_);
    if (++row_ == header_.rows) row_ = first_row(++column_);
  } else {
    entry.row = lines_.index(0, header_.rows, "row");
    entry.column = lines_.index(1, header_.columns, "column");
  }
  entry.value = {values > 0 ? number(indices) : 1.0, is_complex ? number(indices + 1) : 0.0};
  return true;
}

std::optional<Entry> MatrixMarket::mirror(Entry const& entry) {
  if (header_.symmetry == Symmetry::general) return std::nullopt;
  Entry image{entry.column, entry.row, entry.value};
  if (header_.symmetry == Symmetry::skew) image.value = 0.0 - entry.value;
  if (header_.symmetry == Symmetry::hermitian) image.value = std::conj(entry.value);

  if (entry.row == entry.column) {
    if (image.value == entry.value) return std::nullopt;
    lines_.fail(fmt::format(
        "the diagonal of a {} (correct the entry, or the banner)",
        header_.symmetry == Symmetry::skew ? "skew-symmetric matrix is zero" : "Hermitian matrix is real"));
  }
  bool const is_lower = entry.row > entry.column;
  if (stores_lower_.value_or(is_lower) != is_lower) {
    lines_.fail(
        "there are entries on both sides of the diagonal, but the banner says that one triangle is "
        "stored (if all are listed, it should say general)");
  }
  stores_lower_ = is_lower;
  return image;
}

std::size_t find_banner(Lines const& lines) {
  std::string const first = lower_case(lines[0]);
  if (is_one_of(first, {"%%matrixmarket", "%matrixmarket"})) return 1;
  return is_one_of(first, {"%%", "%"}) && lines.size() == 6 && lower_case(lines[1]) == "matrixmarket" ? 2 : 0;
}

}  // namespace semielim::io
