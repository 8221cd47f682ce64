#pragma once

// The one place that chooses a machine.

#include <semielim/kernels/portable/machine.hpp>
#include <semielim/kernels/simd/machine.hpp>
#ifdef KOKKOS_ENABLE_CUDA
#include <semielim/kernels/cuda/machine.hpp>
#endif

namespace semielim::detail {

template <class S, class T = Value<S>>
inline constexpr bool fits_vectors =
    sizeof(Real<T>) <= sizeof(double) && (Number<T> || (Complex<T> && std::is_same_v<S, plus_times<T>>));

template <class S, class Exec>
struct MachineOf {
  using type = std::conditional_t<runs_on_host<Exec> && fits_vectors<S>, HostMachine, PortableMachine<Exec>>;
};

#ifdef KOKKOS_ENABLE_CUDA
template <class S>
struct MachineOf<S, Kokkos::Cuda> {
  using type = std::conditional_t<cuda::fits_registers<Value<S>>, CudaMachine, PortableMachine<Kokkos::Cuda>>;
};
#endif

template <class S, class Exec>
using MachineFor = typename MachineOf<S, Exec>::type;

}  // namespace semielim::detail
