#pragma once

#include <atomic>
#include <exception>

#include <semielim/core/matrix_ref.hpp>

namespace semielim::detail {

/// The threads of a host execution space, behind a function pointer, so that host kernels are compiled once
/// for all such spaces. The default is the calling thread alone, which needs no Kokkos.
class Threads {
 public:
  struct Task {
    void const* self;
    void (*call)(void const*);
    void operator()(int /*worker*/) const { call(self); }
  };

  Threads() = default;

  /// Threads that are not Kokkos's: start(nullptr, workers, task) calls the task on that many, and waits.
  Threads(int count, void (*start)(void const*, int, Task)) : count_(count), launch_(start) {}

  /// `exec` must outlive this object.
  template <class Exec>
  explicit Threads(Exec const& exec)
      : count_(available_threads(exec)), exec_(&exec), launch_(&launch<Exec>) {}

  int count() const { return count_; }

  /// Calls `work` up to `workers` times, concurrently if it can, and rethrows the first exception.
  template <class Work>
  void run(int workers, Work const& work) const {
    if (workers <= 1 || count_ <= 1) return work();
    std::atomic_flag failed;
    std::exception_ptr failure;
    auto const guarded = [&] {
      try {
        work();
      } catch (...) {
        if (!failed.test_and_set()) failure = std::current_exception();
      }
    };
    using Guarded = decltype(guarded);
    launch_(exec_, workers, {&guarded, [](void const* self) { (*static_cast<Guarded*>(self))(); }});
    if (failure) std::rethrow_exception(failure);
  }

  /// Calls kernel(item) for each of `items`, dealt out in runs.
  template <class Kernel>
  void each(Index items, Kernel const& kernel) const {
    Index const length = ceil_div(items, Index{8} * count_);
    std::atomic<Index> next = 0;
    run(static_cast<int>(smaller(count_, items)), [&] {
      for (Index first = 0; (first = next.fetch_add(length)) < items;) {
        for (Index item = first; item < smaller(first + length, items); ++item) kernel(item);
      }
    });
  }

 private:
  template <class Exec>
  static void launch(void const* exec, int workers, Task task) {
    auto const& space = *static_cast<Exec const*>(exec);
    Kokkos::parallel_for("semielim::host::workers",
                         Kokkos::RangePolicy<Exec>(space, 0, workers).set_chunk_size(1), task);
    space.fence();
  }

  int count_ = 1;
  void const* exec_ = nullptr;
  void (*launch_)(void const*, int, Task) = nullptr;
};

/// Calls kernel(item) for each of `items`. On a host that may be from any thread, and the kernel may throw.
template <class Exec, class Kernel>
void for_each_item(Exec const& exec, [[maybe_unused]] char const* label, Index items, Kernel const& kernel) {
  if (items <= 0) return;
  if constexpr (runs_on_host<Exec>) {
    exec.fence();
    Threads(exec).each(items, kernel);
  } else {
    Kokkos::parallel_for(label, Kokkos::RangePolicy<Exec, Kokkos::IndexType<Index>>(exec, 0, items), kernel);
  }
}

}  // namespace semielim::detail
