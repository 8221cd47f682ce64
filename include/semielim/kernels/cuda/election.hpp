#pragma once

// Chooses a pivot among all the threads of a launch, and shows each of them the pivot's row.

#include <cstdint>

#include <semielim/algebra/scalars.hpp>
#include <semielim/kernels/cuda/warp.hpp>
#include <semielim/kernels/tuning.hpp>

namespace semielim::detail::cuda {

/// A row's claim to be the pivot. The greater wins, word by word, and all zeros is no claim.
struct Claim {
  std::uint32_t high;  ///< the bits of the magnitude, which order like the magnitude itself
  std::uint32_t low;
  std::uint32_t rank;  ///< the complement of the row's position, so that the first of equals wins

  /// A NaN claims as little as a zero.
  __device__ static Claim of(double magnitude, int position) {
    magnitude = max_of(0.0, magnitude);
    return {static_cast<std::uint32_t>(__double2hiint(magnitude)),
            static_cast<std::uint32_t>(__double2loint(magnitude)), ~static_cast<std::uint32_t>(position)};
  }

  __device__ int position() const { return static_cast<int>(~rank); }

  __device__ bool beats(Claim other) const {
    return high != other.high ? high > other.high : low != other.low ? low > other.low : rank > other.rank;
  }

  __device__ Claim best_of_warp() const {
    Claim best;
    best.high = warp_max(high);
    best.low = warp_max(high == best.high ? low : 0);
    best.rank = warp_max(high == best.high && low == best.low ? rank : 0);
    return best;
  }

  /// The first lane whose claim is `best`.
  __device__ int lane_of(Claim best) const { return __ffs(__ballot_sync(whole_warp, rank == best.rank)) - 1; }
};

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
class Election {
 public:
  struct Result {
    int position;
    T const* row;
  };

  /// All threads call this for each step in turn. The row stays valid until the call after the next.
  __device__ __forceinline__ Result elect(Claim mine, T const (&row)[width], int first_column, int step,
                                          Post post) {
    Ballot& ballot = ballots_[step % 2];
    int const warp = threadIdx.x / warp_size;
    int const lane = threadIdx.x % warp_size;
    Claim best = mine.best_of_warp();
    if (lane == 0) ballot.claims[warp] = best;
    if (mine.rank == best.rank && mine.rank != 0) {
      SEMIELIM_UNROLL
      for (int j = first_column; j < width; ++j) ballot.rows[warp][j] = row[j];
    }
    __syncthreads();  // Each warp's best row is in the ballot.

    int winner = 0;
    if (gridDim.x == 1 || warp == 0) {
      Claim const listed = lane < blockDim.x / warp_size ? ballot.claims[lane] : Claim{};
      best = listed.best_of_warp();
      winner = listed.lane_of(best);
    }
    if (gridDim.x == 1) return {best.position(), &ballot.rows[winner][0]};
    if (warp == 0) exchange(ballot, best, winner, post.letters + step % 2 * gridDim.x, post.stamp + step);
    __syncthreads();  // The best row of all the blocks is in the ballot.
    return {ballot.position, &ballot.elected[0]};
  }

 private:
  static constexpr int most_warps = tuning::cuda_panel_threads / warp_size;
  static constexpr int words = width * sizeof(T) / sizeof(std::uint32_t);
  static_assert(words <= Letter::most_words);

  struct Ballot {
    SharedArray<T, width> rows[most_warps];
    SharedArray<T, width> elected;
    Claim claims[most_warps];
    int position;
  };

  /// A block overwrites a letter two steps later. By then every block has posted the step between, and so has
  /// finished reading this one.
  __device__ __noinline__ static void exchange(Ballot& ballot, Claim best, int winner, Letter* letters,
                                               std::uint32_t stamp) {
    int const lane = threadIdx.x;
    auto const stamped = [&](std::uint32_t word) {
      return (static_cast<unsigned long long>(stamp) << 32) | word;
    };
    auto const stale = [&](unsigned long long word) { return word >> 32 != stamp; };
    Letter& own = letters[blockIdx.x];
    if (lane < 3) own.claim[lane] = stamped(lane == 0 ? best.high : lane == 1 ? best.low : best.rank);
    for (int w = lane; w < words; w += warp_size) {
      own.row[w] = stamped(reinterpret_cast<std::uint32_t const*>(ballot.rows[winner].bytes)[w]);
    }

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
    best = seen.best_of_warp();
    Letter const& letter = letters[from_lane(sender, seen.lane_of(best))];
    if (lane == 0) ballot.position = best.position();
    if (2 * lane >= words) return;
    unsigned long long first, second;
    do {
      first = letter.row[2 * lane];
      second = letter.row[2 * lane + 1];
    } while (stale(first) || stale(second));
    reinterpret_cast<uint2*>(ballot.elected.bytes)[lane] = {static_cast<unsigned>(first),
                                                            static_cast<unsigned>(second)};
  }

  Ballot ballots_[2];
};

}  // namespace semielim::detail::cuda
