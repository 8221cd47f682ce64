#pragma once

// The threads that eliminate one tile together. A scope elects the pivot among their rows, and shows its row
// to all of them. write(position, to) has the holder of a row copy it.

#include <semielim/kernels/cuda/ballot.hpp>
#include <semielim/kernels/tuning.hpp>

namespace semielim::detail::cuda {

struct Choice {
  int position;
  int lane = 0;  ///< that holds the row, where a scope needs to know
};

/// Some lanes of a warp, which need no memory. The parts of one warp keep in step, and wait for no other
/// warp.
template <int count>
struct WarpPart {
  static constexpr int lanes = count;
  static constexpr int tag_shift = lanes > 1 ? 5 : 0;  ///< a tag holds the lane too

  int lane = (threadIdx.y * blockDim.x + threadIdx.x) % warp_size;

  __device__ Crew crew() const { return {lane % lanes, lanes}; }
  __device__ static void sync() { __syncwarp(); }

  /// What the warp's loops must cover, if this part needs `extent`.
  __device__ static int common(int extent) { return static_cast<int>(lanes_max(extent)); }

  template <class Registers>
  struct Elected {
    Registers const& rows;
    int position;
    int lane;

    __device__ __forceinline__ auto operator[](int j) const {
      auto entry = rows.x[0][j];
      rows.each_row([&](int r) { entry = r > 0 && rows.position[r] == position ? rows.x[r][j] : entry; });
      return lanes > 1 ? from_lane(entry, lane) : entry;
    }

    template <class T>
    __device__ __forceinline__ void read(T (&to)[Registers::chunk], int first, int from) const {
      SEMIELIM_UNROLL
      for (int j = 0; j < Registers::chunk; ++j) {
        if (first + j >= from) to[j] = (*this)[first + j];
      }
    }
  };

  /// The row at `position`, if no row has been swapped.
  __device__ Choice unswapped(int position) const {
    return {position, lane - lane % lanes + position % lanes};
  }

  template <class Ballot, class Write>
  __device__ __forceinline__ Choice elect(Ballot const& ballot, Write const& /*write*/) const {
    Lead const lead = ballot.template lead<lanes>(tag_shift, lanes > 1 ? lane : 0);
    if (__builtin_expect(!__any_sync(whole_warp, lead.in_doubt), 1)) {
      return {ballot.position_in(lead.key, tag_shift), static_cast<int>(lead.key)};
    }
    auto const best = ballot.template best_claim<lanes>(lane);
    // Even with no claim, the row is never another part's.
    return {best.position(), lane - lane % lanes + best.sender() % lanes};
  }

  template <class Registers, class Write>
  __device__ __forceinline__ static Elected<Registers> show(Registers const& rows, Choice choice,
                                                            int /*step*/, Write const& /*write*/) {
    return {rows, choice.position, choice.lane};
  }
};

/// A pivot's row in shared memory.
template <class T>
struct Posted {
  int position;
  T const* row;

  __device__ __forceinline__ T operator[](int j) const { return row[j]; }
  __device__ __forceinline__ void read(T* to, int first, int /*from*/) const { read_chunk(to, row + first); }
};

/// Steps alternate between two of everything that is shared, which saves a barrier.
template <class T, int width>
struct WholeBlock {
  static constexpr int lanes = warp_size;
  static constexpr int tag_shift = 1;  ///< a tag holds a warp's doubt too

  __device__ static Crew crew() { return {static_cast<int>(threadIdx.x), static_cast<int>(blockDim.x)}; }
  __device__ static void sync() { __syncthreads(); }
  __device__ static int common(int extent) { return extent; }

  __device__ static Choice unswapped(int position) { return {position}; }

  template <class Ballot, class Write>
  __device__ __forceinline__ static Choice elect(Ballot const& ballot, Write const& /*write*/) {
    Lead lead = ballot.template lead<lanes>(tag_shift, 0);
    lead.in_doubt = __any_sync(whole_warp, lead.in_doubt);
    if (blockDim.x > warp_size) {
      std::uint32_t const key = from_warps(lead.key | lead.in_doubt, ballot.column);
      lead.key = lanes_max(key);
      lead.in_doubt = __any_sync(whole_warp, ballot.doubts(key, lead.key)) | (lead.key & 1);
    }
    if (__builtin_expect(lead.in_doubt, 0)) return {best_claim(ballot).position()};
    return {ballot.position_in(lead.key, tag_shift)};
  }

  template <class Registers, class Write>
  __device__ __forceinline__ static Posted<T> show(Registers const& /*rows*/, Choice choice, int step,
                                                   Write const& write) {
    write(choice.position, posted_row(step));
    sync();  // The pivot's row is posted, and the one before it has been read.
    return {choice.position, posted_row(step)};
  }

 protected:
  template <class Ballot>
  __device__ __forceinline__ static auto best_claim(Ballot const& ballot) {
    return best_of_warps(ballot.template best_claim<lanes>(threadIdx.x / warp_size), ballot.column);
  }

  __device__ static T* posted_row(int step) {
    __shared__ SharedArray<T, width> rows[2];
    return &rows[step % 2][0];
  }

  template <class Claim>
  __device__ __noinline__ static Claim best_of_warps(Claim claim, int step) {
    return from_warps(claim, step).best();
  }

  /// Lane w gets the value of warp w, or zeros.
  template <class V>
  __device__ __forceinline__ static V from_warps(V value, int step) {
    __shared__ V values[2][tuning::cuda_most_warps];
    int const lane = threadIdx.x % warp_size;
    if (lane == 0) values[step % 2][threadIdx.x / warp_size] = value;
    sync();  // Every warp has posted its value.
    return lane < blockDim.x / warp_size ? values[step % 2][lane] : V{};
  }
};

}  // namespace semielim::detail::cuda
