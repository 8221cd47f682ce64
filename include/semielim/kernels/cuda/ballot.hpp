#pragma once

// What a thread's rows put forward in the search for a pivot.
//
// A search first compares keys: the leading bits of a magnitude, over a tag that names the row. Only if the
// best two keys agree in those bits does it compare claims, which are exact.

#include <semielim/kernels/cuda/claim.hpp>
#include <semielim/kernels/cuda/rows.hpp>

namespace semielim::detail::cuda {

/// The best key among some, and whether another is too close to it to tell.
struct Lead {
  std::uint32_t key;
  bool in_doubt;
};

template <class S, class Registers>
struct Ballot {
  using T = Value<S>;
  using Claim = cuda::Claim<decltype(S::magnitude(S::zero()))>;
  static constexpr int height = Registers::height;

  Registers const& rows;
  std::uint32_t const (
      &open)[height];  ///< the bits of a key that hold the magnitude; none for a row that is out
  std::uint32_t magnitude_bits;
  int column;  ///< the register of the pivot's column

  /// The best key in each run of `lanes` lanes, and this thread's doubt. A tag is a position, over `below`.
  template <int lanes>
  __device__ __forceinline__ Lead lead(int shift, std::uint32_t below) const {
    std::uint32_t keys[height];
    std::uint32_t mine = 0;
    rows.each_row([&](int r) {
      keys[r] = (Claim::template leading_bits<S>(rows.x[r][column]) & open[r]) |
                ((rows.position[r] << shift) + below);
      mine = max(mine, keys[r]);
    });
    Lead lead{lanes_max<lanes>(mine), false};
    rows.each_row([&](int r) { lead.in_doubt |= doubts(keys[r], lead.key); });
    return lead;
  }

  __device__ __forceinline__ bool doubts(std::uint32_t key, std::uint32_t best) const {
    return (key >= (best & magnitude_bits)) & (key != best);
  }

  __device__ __forceinline__ int position_in(std::uint32_t key, int shift) const {
    return static_cast<int>((key & ~magnitude_bits) >> shift);
  }

  /// The best claim in each run of `lanes` lanes.
  template <int lanes>
  __device__ __forceinline__ Claim best_claim(int sender) const {
    Column candidates;
    rows.each_row([&](int r) {
      candidates.entries[r] = rows.x[r][column];
      candidates.positions[r] = open[r] != 0 ? rows.position[r] : -1;
    });
    return best_of<lanes>(candidates, sender);
  }

  /// The claim of a thread that has one row.
  __device__ __forceinline__ Claim own_claim() const {
    static_assert(height == 1);
    return open[0] != 0 ? Claim::of(S::magnitude(rows.x[0][column]), rows.position[0], 0) : Claim{};
  }

 private:
  struct Column {
    T entries[height];
    int positions[height];
  };

  /// Rarely needed, and so kept out of the unrolled steps.
  template <int lanes>
  __device__ __noinline__ static Claim best_of(Column candidates, int sender) {
    Claim mine{};
    Registers::each_row([&](int r) {
      auto const claim = Claim::of(S::magnitude(candidates.entries[r]), candidates.positions[r], sender);
      if (candidates.positions[r] >= 0 && claim.beats(mine)) mine = claim;
    });
    return mine.template best<lanes>();
  }
};

}  // namespace semielim::detail::cuda
