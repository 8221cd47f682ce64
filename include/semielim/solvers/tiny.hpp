#pragma once

// LU and its solves for a few rows on a host. Copying such a matrix into vectors would cost more than all of
// its arithmetic, so the portable leaf runs on it, unrolled for its order.

#include <type_traits>

#include <semielim/kernels/portable/own_copy.hpp>
#include <semielim/kernels/select.hpp>

namespace semielim::detail {

#ifdef SEMIELIM_PLAIN_KERNELS
inline constexpr int most_unrolled = tuning::host_held_order + 1;  // Both kinds of copy are covered.
#else
inline constexpr int most_unrolled = Limits<int>::top;
#endif

template <class Work, class Lu>
[[gnu::flatten, gnu::noinline]] void run_unrolled(Work const& work, Lu lu) {
  work(lu);
}

/// Calls work(UnrolledLu) and returns true, if the order is from 1 to `largest`.
template <class F, class Machine, int largest = tuning::host_tiny_order(Complex<Value<F>>), class Work>
bool run_if_tiny([[maybe_unused]] Index order, [[maybe_unused]] Work const& work) {
  if constexpr (largest > most_unrolled) {
    return run_if_tiny<F, Machine, most_unrolled>(order, work);
  } else if constexpr (largest > 0 && std::is_same_v<Machine, HostMachine> &&
                       std::is_floating_point_v<Real<Value<F>>>) {
    if (order < largest) return run_if_tiny<F, Machine, largest - 1>(order, work);
    if (order == largest)
      run_unrolled(work, portable::UnrolledLu<F, largest, largest <= tuning::host_held_order>{});
    return order == largest;
  } else {
    return false;
  }
}

}  // namespace semielim::detail
