#pragma once

// The machine for any Kokkos back end and any value type. It runs everything in order on one instance.

#include <memory>
#include <type_traits>
#include <vector>

#include <semielim/core/threads.hpp>
#include <semielim/core/workspace.hpp>
#include <semielim/kernels/portable/functors.hpp>
#include <semielim/kernels/portable/product.hpp>

namespace semielim::detail {
namespace portable {

/// Most items find what others have found already, and skip the contended update.
KOKKOS_INLINE_FUNCTION void note(int* found, int bits) {
  if (bits != 0 && (*static_cast<int volatile*>(found) & bits) != bits) Kokkos::atomic_fetch_or(found, bits);
}

/// Ors visit(rows, column) over one item's share of a matrix: scattered entries on a device, and whole
/// columns on a host.
template <class Visit>
KOKKOS_INLINE_FUNCTION int visit_share(Index rows, Index columns, Index item, Index items,
                                       Visit const& visit) {
  if (rows == 0) return 0;
  int bits = 0;
#if SEMIELIM_ON_DEVICE
  Index const down = items % rows;
  Index const across = items / rows;
  for (Index i = item % rows, j = item / rows; j < columns; i += down, j += across) {
    if (i >= rows) {
      i -= rows;
      if (++j == columns) break;
    }
    bits |= visit(Range{i, i + 1}, j);
  }
#else
  for (Index j = item; j < columns; j += items) bits |= visit(Range{0, rows}, j);
#endif
  return bits;
}

template <class Visit>
struct Survey {
  Index rows;
  Index columns;
  Index items;
  int* found;
  Visit visit;

  KOKKOS_FUNCTION void operator()(Index item) const {
    note(found, visit_share(rows, columns, item, items, visit));
  }
};

struct Clear {
  int* cells;
  KOKKOS_FUNCTION void operator()(Index i) const { cells[i] = 0; }
};

}  // namespace portable

/// `Self` is the machine that derives from this one, and that the engine's callbacks receive.
template <class Exec, class Self>
class KokkosMachine {
 public:
  static constexpr bool defers_swaps = false;
  template <class S>
  static constexpr bool gains_by_restriction = false;

  // NOLINTNEXTLINE(bugprone-crtp-constructor-accessibility): the portable machine inherits it
  KokkosMachine(Exec const& exec, Footprint footprint)
      : exec_(exec), footprint_(footprint), shared_(std::make_shared<Shared>(exec)) {}

  Cells* cells() const {
    if (shared_->cells == nullptr) {
      shared_->cells = workspace().template get<Cells>(cells_slot, 1);
      launch("semielim::clear", sizeof(Cells) / sizeof(int), portable::Clear{&shared_->cells->before});
    }
    return shared_->cells;
  }

  /// Waits for the device.
  int read(int const* cell) const {
    int value = 0;
    Kokkos::deep_copy(exec_, Kokkos::View<int, Kokkos::HostSpace>(&value),
                      Kokkos::View<int const, typename Exec::memory_space>(cell));
    exec_.fence();
    return value;
  }

  void clear(int* cell) const { launch("semielim::clear", 1, portable::Clear{cell}); }

  /// Uninitialised memory for a routine above the machine.
  template <class T>
  T* staging(Index count) const {
    return workspace().template get<T>(Workspace<Exec>::staging_slot, count);
  }

  template <class Rule>
  static Index block(Index /*rows*/, Index /*columns*/) {
    return tuning::portable_block;
  }
  template <class Rule>
  static Index leaf_width() {
    return tuning::portable_leaf;
  }
  template <class S>
  static Index triangle_order(Index /*columns*/) {
    return tuning::portable_leaf;
  }

  template <class Rule, class T>
  void eliminate(Problem<T> const& problem, Range K) const {
    if constexpr (runs_on_host<Exec>) {
      exec_.fence();
      portable::eliminate_columns<Rule>(portable::OneThread<>{}, problem, K, K.size(), true);
    } else {
      Kokkos::parallel_for("semielim::eliminate::leaf", Kokkos::TeamPolicy<Exec>(exec_, 1, Kokkos::AUTO),
                           portable::Leaf<Rule>{problem, K});
    }
  }

  template <class Pivot, class T>
  void substitute(Triangle triangle, Diagonal diagonal, MatrixRef<T const> A, MatrixRef<T> B) const {
    launch("semielim::substitute::leaf", B.columns, portable::Substitute<Pivot>{triangle, diagonal, A, B});
  }

  template <class T>
  void swap_rows(MatrixRef<T> X, Swaps swaps) const {
    launch("semielim::swap_rows", X.columns, portable::SwapRows<T>{X, swaps});
  }

  template <class S, class T>
  Operand<T> prepare(Operand<T> panel, int /*turn*/) const {
    return panel;
  }

  template <class T>
  Self for_panels(MatrixRef<T> /*X*/, Index /*width*/) const {
    return self();
  }

  template <class S, class T>
  void multiply_add(Operand<T> A, Operand<T> B, MatrixRef<T> C) const {
    if (C.empty()) return;
    A = released<S>(A, tuning::portable_block, slot_);
    B = released<S>(B, tuning::portable_block, slot_);
    // In passes, so that the slivers of A and B stay in cache.
    for (Index k = 0; k < A.matrix.columns; k += tuning::portable_block) {
      Range const K = A.matrix.all_columns().block(k, tuning::portable_block);
      portable::Product<S> const product{A.matrix(all, K), B.matrix(K, all), C, A.negated != B.negated};
      launch("semielim::multiply_add", product.items(), product);
    }
  }

  template <class Work>
  void split(Range range, Index /*cost*/, Work const& work) const {
    if (!range.empty()) work(self(), range);
  }

  template <class Urgent, class Bulk>
  void overlap(Urgent const& urgent, Range left, Range right, Bulk const& bulk) const {
    urgent(self());
    split(left, 0, bulk);
    split(right, 0, bulk);
  }

  template <class Visit>
  void survey(Index rows, Index columns, int* found, Visit const& visit) const {
    Index const items =
        runs_on_host<Exec> ? columns : smaller(rows * columns, tuning::portable_survey_threads);
    launch("semielim::survey", items, portable::Survey<Visit>{rows, columns, items, found, visit});
  }

  template <class S, class Work>
  void with_fastest(int const* /*found*/, Work const& work) const {
    work(self(), S{});
  }

 protected:
  static constexpr int cells_slot = 0;
  static constexpr int first_free_slot = 1;

  Workspace<Exec>& workspace() const { return shared_->workspace; }

  template <class Kernel>
  void launch(char const* label, Index items, Kernel const& kernel) const {
    for_each_item(exec_, label, items, kernel);
  }

  /// Moves a taken operand, of at most `depth` steps, out of C.
  template <class S, class T>
  Operand<T> released(Operand<T> source, Index depth, int slot) const {
    if (!source.taken) return source;
    auto const from = source.writable().in_memory_order();
    T* const room = scratch<T>(slot, footprint_.span * smaller(depth, footprint_.depth));
    auto const to = column_major(room, from.rows, from.columns, from.rows);
    launch("semielim::multiply_add::take", to.rows * to.columns, portable::Take<S>{from, to});
    return operand(source.matrix.is_row_major() ? to.transposed() : to, source.negated);
  }

  /// Every request for a slot in one call has the same size, so that it grows at most once.
  template <class T>
  T* scratch([[maybe_unused]] int slot, Index count) const {
    if constexpr (std::is_trivially_destructible_v<T> && std::is_trivially_copy_constructible_v<T>) {
      return workspace().template get<T>(slot, count);
    } else {
      static_assert(runs_on_host<Exec>, "on a device, a semiring's value_type must be trivially copyable");
      if (!shared_->objects) shared_->objects = std::make_shared<std::vector<T>>(count);
      return static_cast<std::vector<T>*>(shared_->objects.get())->data();
    }
  }

  Exec exec_;
  Footprint footprint_;
  int slot_ = first_free_slot;

 private:
  struct Shared {
    explicit Shared(Exec const& exec) : workspace(exec) {}
    Workspace<Exec> workspace;
    Cells* cells = nullptr;
    std::shared_ptr<void> objects;  ///< scratch for values that need constructing
  };

  Self const& self() const { return static_cast<Self const&>(*this); }

  std::shared_ptr<Shared> shared_;
};

template <class Exec>
class PortableMachine : public KokkosMachine<Exec, PortableMachine<Exec>> {
 public:
  using KokkosMachine<Exec, PortableMachine>::KokkosMachine;
};

}  // namespace semielim::detail
