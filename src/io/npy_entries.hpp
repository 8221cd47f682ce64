#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <semielim/io/matrix.hpp>
#include <semielim/io/npy.hpp>

#include "source.hpp"

namespace semielim::io {

inline constexpr char const* npy_format = "NumPy array";

/// The header of a NumPy file, and then its entries a block at a time.
class NpyEntries {
 public:
  explicit NpyEntries(Source& source);

  [[nodiscard]] MatrixHeader header() const {
    return {npy_.rows, npy_.columns, npy_.dtype[1] == 'c', npy_format};
  }

  /// The next entries, which may be infinite but are never NaN. None after the last.
  std::span<Entry const> next();

 private:
  void read_bytes(std::size_t count, std::size_t size);
  template <class Part, std::size_t parts = 1>
  void read_block();

  Source& source_;
  NpyHeader npy_;
  std::uint64_t read_ = 0;
  std::vector<char> bytes_;
  std::vector<Entry> block_;
};

/// Where an entry is, for a message: `row 2, column 3`.
std::string position_of(Entry const& entry);

}  // namespace semielim::io
