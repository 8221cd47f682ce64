#pragma once

// Sizes on both sides of every register tile, leaf and block. None is greater than `largest`, nor than the
// environment's SEMIELIM_LARGEST_ORDER, which slow builds set.

#include <algorithm>
#include <array>
#include <cstdlib>
#include <string>
#include <vector>

namespace semielim::test {

inline std::vector<int> orders(int largest) {
  std::vector<int> sizes{0,  1,  2,  3,  4,  5,  6,  7,   8,   9,   10,  11,  15,  16,  17,  23,  31,  32, 33,
                         47, 49, 63, 64, 65, 96, 97, 127, 128, 129, 161, 193, 255, 256, 257, 321, 385, 601};
  if (char const* const cap = std::getenv("SEMIELIM_LARGEST_ORDER"))
    largest = std::min(largest, std::stoi(cap));
  std::erase_if(sizes, [=](int size) { return size > largest; });
  return sizes;
}

/// Pairs each order with one from elsewhere in the list, so that tall, wide and empty shapes all occur.
inline std::vector<std::array<int, 2>> rectangles(int largest) {
  std::vector<int> const sizes = orders(largest);
  std::vector<std::array<int, 2>> shapes{{0, 0}, {1, 1}, {sizes.back(), 1}, {1, sizes.back()}};
  for (std::size_t i = 0; i < sizes.size(); ++i) {
    shapes.push_back({sizes[i], sizes[(i + 3) % sizes.size()]});
    shapes.push_back({sizes[(i + 10) % sizes.size()], sizes[i]});
  }
  return shapes;
}

/// Rows, columns and depth of a product.
inline std::vector<std::array<int, 3>> product_shapes(int largest) {
  std::vector<int> const sizes = orders(largest);
  std::vector<std::array<int, 3>> shapes{{sizes.back(), sizes.back() - 2, sizes.back() - 4}};
  std::size_t next = 0;
  for (auto const [m, n] : rectangles(largest)) shapes.push_back({m, n, sizes[(next += 7) % sizes.size()]});
  return shapes;
}

/// How many right-hand sides to give a matrix of order n.
inline int side_count(int n) { return std::array{1, 7, 0, 17, 70, 2, 33}[n % 7]; }

}  // namespace semielim::test
