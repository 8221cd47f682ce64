#pragma once

// The scope of all the blocks of a launch, which must be resident at once.

#include <cstdint>

#include <semielim/kernels/cuda/scopes.hpp>

namespace semielim::detail::cuda {

/// Where one block posts its best row to the others. Each 8 bytes hold a word and the step's stamp, and
/// arrive together, so that a reader polls for the stamp and no fence is needed.
struct alignas(32) Letter {
  static constexpr int most_words = 64;
  unsigned long long volatile claim[4];
  unsigned long long volatile row[most_words];
};

struct Post {
  Letter* letters;      ///< two for each block, for alternate steps
  std::uint32_t stamp;  ///< of step 0; no letter holds it, or any later one, yet
};

template <class T, int width>
struct WholeGrid : WholeBlock<T, width> {
  Post post;

  /// The warp that holds a block's best row trades it for the best of all the blocks.
  template <class Ballot, class Write>
  __device__ __forceinline__ Choice elect(Ballot const& ballot, Write const& write) const {
    int const step = ballot.column;
    auto const best = this->best_claim(ballot);
    if (threadIdx.x / warp_size == best.sender()) {
      write(best.position(), this->posted_row(step));
      exchange(best, step, post);
    }
    this->sync();  // The best row of all the blocks has arrived.
    return {position(step)};
  }

  template <class Registers, class Write>
  __device__ __forceinline__ Posted<T> show(Registers const& /*rows*/, Choice choice, int step,
                                            Write const& /*write*/) const {
    return {choice.position, this->posted_row(step)};
  }

 private:
  static constexpr int words = width * sizeof(T) / sizeof(std::uint32_t);
  static_assert(words <= Letter::most_words);

  __device__ static int& position(int step) {
    __shared__ int positions[2];
    return positions[step % 2];
  }

  /// A block overwrites a letter two steps later. By then every block has posted the step between, and so has
  /// finished reading this one.
  template <class Claim>
  __device__ __noinline__ static void exchange(Claim best, int step, Post post) {
    __syncwarp();  // The block's best row is in shared memory.
    auto* const row = reinterpret_cast<std::uint32_t*>(WholeGrid::posted_row(step));
    Letter* const letters = post.letters + step % 2 * gridDim.x;
    std::uint32_t const stamp = post.stamp + step;
    int const lane = threadIdx.x % warp_size;
    auto const stamped = [&](std::uint32_t word) {
      return (static_cast<unsigned long long>(stamp) << 32) | word;
    };
    auto const stale = [&](unsigned long long word) { return word >> 32 != stamp; };
    Letter& own = letters[blockIdx.x];
    if (lane < 3) own.claim[lane] = stamped(lane == 0 ? best.high : lane == 1 ? best.low : best.rank);
    for (int w = lane; w < words; w += warp_size) own.row[w] = stamped(row[w]);

    Claim seen{};
    int sender = 0;
    for (int block = lane; block < gridDim.x; block += warp_size) {
      unsigned long long high, low, rank;
      do {
        high = letters[block].claim[0];
        low = letters[block].claim[1];
        rank = letters[block].claim[2];
      } while (stale(high) || stale(low) || stale(rank));
      Claim const claim{static_cast<std::uint32_t>(high), static_cast<std::uint32_t>(low),
                        static_cast<std::uint32_t>(rank)};
      if (claim.beats(seen)) sender = block;
      if (claim.beats(seen)) seen = claim;
    }
    best = seen.best();
    Letter const& letter =
        letters[from_lane(sender, __ffs(__ballot_sync(whole_warp, seen.rank == best.rank)) - 1)];
    if (lane == 0) position(step) = best.position();
    __syncwarp();  // That row has been posted, and may be overwritten.
    if (2 * lane >= words) return;
    unsigned long long first, second;
    do {
      first = letter.row[2 * lane];
      second = letter.row[2 * lane + 1];
    } while (stale(first) || stale(second));
    reinterpret_cast<uint2*>(row)[lane] = {static_cast<unsigned>(first), static_cast<unsigned>(second)};
  }
};

}  // namespace semielim::detail::cuda
