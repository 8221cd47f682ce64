#pragma once

#include <semielim/mpi/buffer.hpp>
#include <semielim/mpi/spread.hpp>
#include <semielim/mpi/tuning.hpp>
#include <semielim/solvers/compiled.hpp>

namespace semielim::detail::distributed {

/// One rank's machine. The distributed routines enter it where the routines for one matrix do, so they use
/// the kernels that the library holds compiled.
template <class S, class Exec>
struct Worker {
  using T = Value<S>;

  /// For local matrices no larger than X, and products of at most `depth` steps.
  template <class U>
  Worker(Exec const& instance, MatrixRef<U> X, Index depth)
      : exec(instance), machine(exec, {X.rows + X.columns + 4 * depth, depth}) {}
  Worker(Worker const&) = delete;
  Worker& operator=(Worker const&) = delete;

  /// C ← C ⊕ A⊗B
  template <class U, class V>
  void multiply(MatrixRef<U> A, MatrixRef<V> B, MatrixRef<T> C) const {
    if (!C.empty() && !A.empty()) run_multiply_add<S>(machine, A.as_const(), B.as_const(), C);
  }

  /// The same while messages are under way, which move only when MPI is called. A host calls poll() between
  /// strips of C, and a device leaves the host free anyway.
  template <class U, class V, class Poll>
  void multiply(MatrixRef<U> A, MatrixRef<V> B, MatrixRef<T> C, Poll const& poll) const {
    Index const height = runs_on_host<Exec> ? tuning::mpi_polled_rows * available_threads(exec) : C.rows;
    for (Range I = C.all_rows().block(0, height); !I.empty(); I = C.all_rows().block(I.end, height)) {
      poll();
      multiply(A(I, all), B, C(I, all));
    }
  }

  /// B ← A⁻¹B or B A⁻¹, for one triangle of A.
  template <class U>
  void substitute(Side side, Triangle triangle, Diagonal diagonal, MatrixRef<U> A, MatrixRef<T> B) const {
    run_triangular_solve<Dividing<S>>(machine, side, triangle, Op::none, diagonal, A.as_const(), B);
  }

  Exec exec;
  MachineFor<S, Exec> machine;
};

/// Where work is done that sends a message too often to wait for a device each time.
template <class Exec>
using HostOf = std::conditional_t<runs_on_host<Exec>, Exec, Kokkos::DefaultHostExecutionSpace>;

template <class Exec>
HostOf<Exec> host_of([[maybe_unused]] Exec const& exec) {
  if constexpr (runs_on_host<Exec>) {
    return exec;
  } else {
    return {};
  }
}

template <class F>
struct Negated {
  KOKKOS_FORCEINLINE_FUNCTION Value<F> operator()(Value<F> const& entry) const { return F::negate(entry); }
};

/// Joins `count` values on two ranks with ⊕.
template <class S>
Channel::Join adding(Index count) {
  return entry_by_entry<Value<S>>(count, [](Value<S> const& a, Value<S> const& b) { return S::add(a, b); });
}

template <class S, class T>
auto stored(Spread<T> const& A) {
  return A.with(detail::stored<S>(A.local));
}

}  // namespace semielim::detail::distributed
