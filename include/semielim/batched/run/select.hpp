#pragma once

// The one place that chooses how a job runs.

#include <semielim/batched/run/host.hpp>
#ifdef KOKKOS_ENABLE_CUDA
#include <semielim/batched/run/cuda.hpp>
#endif

namespace semielim::detail {

template <class Rule, class Exec, class T>
void run_job(Exec const& exec, Job<T> const& job) {
  using Machine = MachineFor<typename Rule::algebra, Exec>;
  if (job.count == 0) return;
  if constexpr (std::is_same_v<Machine, HostMachine>) {
    exec.fence();  // Some host back ends are asynchronous.
    run_on_host<Rule>(Threads(exec), job);
  } else if constexpr (std::is_same_v<Machine, PortableMachine<Exec>>) {
    run_on_teams<Rule>(exec, job);
  } else {
#ifdef KOKKOS_ENABLE_CUDA
    cuda::run<Rule>(exec, job);
#endif
  }
}

}  // namespace semielim::detail
