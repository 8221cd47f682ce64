#include "npy_entries.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include <fmt/format.h>

namespace semielim::io {

NpyEntries::NpyEntries(Source& source) : source_(source) {
  std::string header(npy_data_offset(source.start(), source.name()), '\0');
  header.resize(source.read(header.data(), header.size()));
  npy_ = parse_npy_header(header, source.name());
  source.allow_entries(static_cast<double>(npy_.rows * npy_.columns));
}

void NpyEntries::read_bytes(std::size_t count, std::size_t size) {
  // After the last entry, asking for one more byte finds any excess, and has gzip's checksum verified.
  bytes_.resize(std::max<std::size_t>(count * size, 1));
  std::size_t const got = source_.read(bytes_.data(), bytes_.size());
  if (got == count * size) return;
  throw file_error(source_.name(),
                   count == 0
                       ? "more bytes follow the array (save one array to a file)"
                       : fmt::format("the file ends after {} of the {} x {} entries that its header declares "
                                     "(save it or fetch it again)",
                                     read_ + got / size, npy_.rows, npy_.columns));
}

template <class Part, std::size_t parts>
void NpyEntries::read_block() {
  constexpr std::uint64_t most = 4096;
  block_.resize(std::min(most, npy_.rows * npy_.columns - read_));
  read_bytes(block_.size(), parts * sizeof(Part));
  if (block_.empty()) return;

  bool const is_swapped = npy_.dtype[0] == (std::endian::native == std::endian::little ? '>' : '<');
  char const* next = bytes_.data();
  auto const take = [&] {
    std::array<char, sizeof(Part)> bytes{};
    std::copy_n(next, bytes.size(), bytes.data());
    next += bytes.size();
    if (is_swapped) std::ranges::reverse(bytes);
    return static_cast<double>(std::bit_cast<Part>(bytes));
  };
  auto const length = static_cast<std::int32_t>(npy_.fortran_order ? npy_.rows : npy_.columns);
  auto outer = static_cast<std::int32_t>(read_ / length);
  auto inner = static_cast<std::int32_t>(read_ % length);
  for (Entry& entry : block_) {
    entry = {npy_.fortran_order ? inner : outer,
             npy_.fortran_order ? outer : inner,
             {take(), parts == 2 ? take() : 0}};
    if (std::isnan(entry.value.real()) || std::isnan(entry.value.imag())) {
      throw file_error(source_.name(),
                       fmt::format("the entry in {} is nan, which is not a number", position_of(entry)));
    }
    if (++inner == length) {
      inner = 0;
      ++outer;
    }
  }
  read_ += block_.size();
}

std::span<Entry const> NpyEntries::next() {
  std::string_view const type = std::string_view(npy_.dtype).substr(1);
  if (type == "f8") read_block<double>();
  if (type == "f4") read_block<float>();
  if (type == "c16") read_block<double, 2>();
  if (type == "c8") read_block<float, 2>();
  if (type == "i8") read_block<std::int64_t>();
  if (type == "i4") read_block<std::int32_t>();
  if (type == "i2") read_block<std::int16_t>();
  if (type == "i1") read_block<std::int8_t>();
  if (type == "u8") read_block<std::uint64_t>();
  if (type == "u4") read_block<std::uint32_t>();
  if (type == "u2") read_block<std::uint16_t>();
  if (type == "u1" || type == "b1") read_block<std::uint8_t>();
  return block_;
}

std::string position_of(Entry const& entry) {
  return fmt::format("row {}, column {}", entry.row + 1, entry.column + 1);
}

}  // namespace semielim::io
