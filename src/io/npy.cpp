#include <bit>
#include <limits>
#include <vector>

#include <fmt/format.h>
#include <semielim/io/npy.hpp>

#include "text.hpp"

namespace semielim::io {
namespace {

// The file opens with the magic, two bytes of version, and the length of a Python dictionary: two bytes in
// version 1 and four after it, little-endian.
constexpr std::string_view magic = "\x93NUMPY";
constexpr std::size_t length_at = magic.size() + 2;

std::size_t dictionary_at(std::string_view start) { return length_at + (start[magic.size()] == 1 ? 2 : 4); }

[[noreturn]] void fail_damaged(std::string const& name, std::string_view what) {
  throw file_error(name, fmt::format("the NumPy header {} (save the array again with numpy.save)", what));
}

/// What follows a key and its colon, up to the end of the dictionary.
std::string_view value_of(std::string_view dictionary, std::string_view key, std::string const& name) {
  std::size_t const colon = dictionary.find(':', dictionary.find(key));
  std::string_view const value = colon == std::string_view::npos ? "" : trimmed(dictionary.substr(colon + 1));
  if (value.empty()) fail_damaged(name, fmt::format("has no {}", key));
  return value;
}

std::string parse_dtype(std::string_view value, std::string const& name) {
  std::string_view const dtype = value.substr(1, value.find(value[0], 1) - 1);
  if (value[0] != '[' && dtype.find_first_of("<>|") == 0 &&
      is_one_of(dtype.substr(1),
                {"f8", "f4", "c16", "c8", "i8", "i4", "i2", "i1", "u8", "u4", "u2", "u1", "b1"})) {
    return std::string(dtype);
  }
  throw file_error(name, fmt::format("the array's dtype, {}, is not read (save it with .astype(float))",
                                     value[0] == '[' ? "a record" : shown(dtype)));
}

std::vector<std::size_t> parse_shape(std::string_view value, std::string const& name) {
  std::size_t const end = value.find(')');
  if (value[0] != '(' || end == std::string_view::npos) fail_damaged(name, "has a shape that is not a tuple");
  std::vector<std::size_t> shape;
  for (std::string_view rest = trimmed(value.substr(1, end - 1)); !rest.empty();) {
    std::size_t const comma = std::min(rest.find(','), rest.size());
    std::string_view const text = trimmed(rest.substr(0, comma));
    // Python 2 ended a long integer with L.
    auto const extent = to_count(text.substr(0, text.find('L')));
    if (!extent) fail_damaged(name, fmt::format("has {} in its shape", shown(text)));
    constexpr std::uint64_t most = std::numeric_limits<std::int32_t>::max();
    if (*extent > most)
      throw file_error(name, fmt::format("an extent of {} is more than the limit of {}", *extent, most));
    shape.push_back(*extent);
    rest = trimmed(rest.substr(std::min(comma + 1, rest.size())));
  }
  if (shape.empty() || shape.size() > 2) {
    throw file_error(name,
                     fmt::format("the array has {} dimensions (save a matrix or a vector)", shape.size()));
  }
  return shape;
}

}  // namespace

std::string npy_dtype(bool is_complex) {
  return fmt::format("{}{}", std::endian::native == std::endian::little ? '<' : '>',
                     is_complex ? "c16" : "f8");
}

std::string format_npy_header(NpyHeader const& header) {
  constexpr std::size_t alignment = 64;
  constexpr std::size_t opening = length_at + 2;
  std::string const dictionary =
      fmt::format("{{'descr': '{}', 'fortran_order': {}, 'shape': ({}, {}), }}", header.dtype,
                  header.fortran_order ? "True" : "False", header.rows, header.columns);
  std::size_t const length = ((opening + dictionary.size()) / alignment + 1) * alignment - opening;
  return fmt::format("{}\x01{}{}{}{:{}}\n", magic, '\0', static_cast<char>(length),
                     static_cast<char>(length >> 8U), dictionary, length - 1);
}

std::size_t npy_data_offset(std::string_view start, std::string const& name) {
  if (!start.starts_with(magic)) fail_damaged(name, "is missing");
  if (start.size() < length_at + 4) fail_damaged(name, "is cut short");
  if (int const version = static_cast<unsigned char>(start[magic.size()]); version < 1 || version > 3) {
    fail_damaged(name, fmt::format("has version {}, and only 1 to 3 are read", version));
  }
  std::size_t length = 0;
  for (std::size_t at = dictionary_at(start); at-- > length_at;)
    length = length << 8U | static_cast<unsigned char>(start[at]);
  std::size_t const offset = dictionary_at(start) + length;
  if (offset > longest_npy_header) {
    fail_damaged(name, fmt::format("is longer than the limit of {} bytes", longest_npy_header));
  }
  return offset;
}

NpyHeader parse_npy_header(std::string_view start, std::string const& name) {
  std::size_t const offset = npy_data_offset(start, name);
  if (start.size() < offset) fail_damaged(name, "is cut short");
  std::string_view const dictionary = start.substr(0, offset).substr(dictionary_at(start));
  std::string dtype = parse_dtype(value_of(dictionary, "descr", name), name);
  std::string_view const order = value_of(dictionary, "fortran_order", name);
  if (!order.starts_with("True") && !order.starts_with("False"))
    fail_damaged(name, "has an order that is not True or False");
  auto const shape = parse_shape(value_of(dictionary, "shape", name), name);
  return {std::move(dtype), shape[0], shape.size() == 2 ? shape[1] : 1, order.starts_with("True")};
}

}  // namespace semielim::io
