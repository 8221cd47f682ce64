#pragma once

// The scope of a cluster of blocks, which write into each other's shared memory. It needs compute
// capability 9.

#include <cstdint>

#include <semielim/kernels/cuda/scopes.hpp>

namespace semielim::detail::cuda {

/// In each step every block sends its best row to every block, and each warp then picks among them. A block
/// sends step s + 2 only once it has all the letters of step s + 1, whose senders have finished reading those
/// of step s.
template <class T, int width>
struct WholeCluster : WholeBlock<T, width> {
  /// No block may send before every block has called this.
  __device__ static void open() {
#if __CUDA_ARCH__ >= 900
    if (threadIdx.x < 2)
      asm volatile("mbarrier.init.shared::cta.b64 [%0], 1;" ::"r"(arrival(threadIdx.x)) : "memory");
    asm volatile("fence.mbarrier_init.release.cluster; barrier.cluster.arrive; barrier.cluster.wait;" ::
                     : "memory");
#endif
  }

  template <class Ballot, class Write>
  __device__ __forceinline__ static Choice elect(Ballot const& ballot, Write const& write) {
    auto const best = WholeCluster::from_warps(ballot.own_claim().best(), ballot.column).best();
    write(best.position(), WholeCluster::posted_row(ballot.column));
    WholeCluster::sync();  // The block's best row is in shared memory.
    send(best, ballot.column);
    return receive<typename Ballot::Claim>(ballot.column);
  }

  template <class Registers, class Write>
  __device__ __forceinline__ static Posted<T> show(Registers const& /*rows*/, Choice choice, int step,
                                                   Write const& /*write*/) {
    return {choice.position, reinterpret_cast<T const*>(letter(step, choice.lane))};
  }

 private:
  static constexpr int row_pieces = width * sizeof(T) / sizeof(uint4);
  static constexpr int pieces = row_pieces + 1;  ///< the claim comes last
  static_assert(pieces <= warp_size);

  __device__ static uint4* letter(int step, int block) {
    __shared__ uint4 letters[2][tuning::cuda_cluster_blocks][pieces];
    return letters[step % 2][block];
  }

  /// The barrier that counts the bytes of a step's letters.
  __device__ static unsigned arrival(int step) {
    __shared__ std::uint64_t barriers[2];
    return __cvta_generic_to_shared(&barriers[step % 2]);
  }

  /// The warps share out the receivers.
  template <class Claim>
  __device__ __forceinline__ static void send([[maybe_unused]] Claim best, [[maybe_unused]] int step) {
#if __CUDA_ARCH__ >= 900
    int const lane = threadIdx.x % warp_size;
    if (lane >= pieces) return;
    uint4 const piece = lane < row_pieces
                            ? reinterpret_cast<uint4 const*>(WholeCluster::posted_row(step))[lane]
                            : uint4{best.high, best.low, best.rank - best.sender() + blockIdx.x, 0};
    unsigned const place = __cvta_generic_to_shared(letter(step, blockIdx.x) + lane);
#pragma unroll 1
    for (unsigned block = threadIdx.x / warp_size; block < gridDim.x; block += blockDim.x / warp_size) {
      asm volatile(
          "{ .reg .u32 to, counter; mapa.shared::cluster.u32 to, %0, %2; mapa.shared::cluster.u32 counter, "
          "%1, %2;"
          "st.async.weak.shared::cluster.mbarrier::complete_tx::bytes.v4.b32 [to], {%3, %4, %5, %6}, "
          "[counter]; }" ::"r"(place),
          "r"(arrival(step)), "r"(block), "r"(piece.x), "r"(piece.y), "r"(piece.z), "r"(piece.w)
          : "memory");
    }
    if (threadIdx.x != 0) return;
    asm volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;" ::"r"(arrival(step)),
                 "r"(static_cast<unsigned>(gridDim.x * pieces * sizeof(uint4)))
                 : "memory");
#endif
  }

  template <class Claim>
  __device__ __forceinline__ static Choice receive(int step) {
#if __CUDA_ARCH__ >= 900
    asm volatile(
        "{ .reg .pred arrived; again: mbarrier.try_wait.parity.shared::cta.b64 arrived, [%0], %1; @!arrived "
        "bra again; }" ::"r"(arrival(step)),
        "r"(step / 2 % 2)
        : "memory");
#endif
    int const lane = threadIdx.x % warp_size;
    uint4 const words = lane < gridDim.x ? letter(step, lane)[row_pieces] : uint4{};
    Claim const best = Claim{words.x, words.y, words.z}.best();
    return {best.position(), best.sender()};
  }
};

}  // namespace semielim::detail::cuda
