#pragma once

// The host machine: spreads the one-thread SIMD kernels over threads.

#include <array>
#include <atomic>

#include <semielim/core/threads.hpp>
#include <semielim/kernels/simd/leaf.hpp>
#include <semielim/kernels/simd/lifted.hpp>
#include <semielim/kernels/simd/row_moves.hpp>
#include <semielim/kernels/simd/substitute.hpp>

namespace semielim::detail {
namespace simd {

template <class Visit>
struct Survey {
  template <Isa isa>
  SEMIELIM_INLINE static int run(Index rows, Range columns, Visit visit) {
    int found = 0;
    for (Index j = columns.begin; j < columns.end; ++j) found |= visit(Range{0, rows}, j);
    return found;
  }
};

}  // namespace simd

class HostMachine {
 public:
  /// Swapping a finished column once, by all later pivots, keeps it in cache.
  static constexpr bool defers_swaps = true;

  /// Vector units are no faster on non-negative floats.
  template <class S>
  static constexpr bool gains_by_restriction = HasRestriction<S> && std::is_integral_v<Value<S>>;

  HostMachine() = default;
  explicit HostMachine(Threads threads) : threads_(threads) {}

  template <class Exec>
  HostMachine(Exec const& exec, Footprint /*footprint*/) : threads_(exec) {
    exec.fence();  // Some host back ends are asynchronous.
  }

  Cells* cells() const { return &cells_; }
  static int read(int const* cell) { return *cell; }
  static void clear(int* cell) { *cell = 0; }

  /// Uninitialised memory for a routine above the machine.
  template <class T>
  static T* staging(Index count) {
    return simd::host_buffer(simd::Use::staging).get<T>(count);
  }

  template <class Rule>
  static Index block(Index rows, Index columns) {
    return larger(tuning::host_block(smaller(rows, columns)), leaf_width<Rule>());
  }

  template <class Rule, class T = typename Rule::T>
  static Index leaf_width() {
    return Rule::swaps ? tuning::host_tall_leaf : larger(tuning::host_square_leaf, lanes<T>());
  }

  template <class S, class T = Value<S>>
  static Index triangle_order(Index columns) {
    if (columns <= tuning::host_few_columns) return tuning::host_depth;
    if (HasLift<S>) return tuning::host_lifted_triangle;
    if (Complex<T>) return tuning::host_complex_triangle;
    return columns <= tuning::host_thin_columns ? tuning::host_direct_triangle : tuning::host_depth;
  }

  template <class Rule, class T>
  void eliminate(Problem<T> const& problem, Range K) const {
    simd::eliminate_leaf<Rule>(problem, K);
  }

  template <class Pivot, class T>
  void substitute(Triangle triangle, Diagonal diagonal, MatrixRef<T const> A, MatrixRef<T> B) const {
    simd::substitute<Pivot>(triangle, diagonal, A, B);
  }

  template <class T>
  void swap_rows(MatrixRef<T> X, Swaps swaps) const {
    split(X.all_columns(), swaps.steps.size(),
          [&](HostMachine const&, Range J) { simd::dispatch<simd::SwapRows<T>>(X(all, J), swaps); });
  }

  /// Packs a panel once for all the columns that it updates. Two turns are alive at a time.
  template <class S, class T>
  Operand<T> prepare(Operand<T> panel, int turn) const {
    if (HasLift<S> || panel.matrix.is_row_major() || panel.matrix.empty() ||
        tuning::host_skips_packing(panel.matrix, panel.negated))
      return panel;
    T* const packed = static_cast<T*>(panels_.at(turn % 2));
    simd::RowBlocks<T> const blocks(panel.matrix.rows, panel.matrix.columns);
    for (Range I = blocks.at(0); !I.empty(); I = blocks.at(I.end)) {
      simd::pack<S>(panel.matrix(I, all), panel.negated, packed + blocks.room(I.begin));
    }
    panel.packed = packed;
    return panel;
  }

  /// This machine, with room to prepare panels of `width` columns of X, and no more threads than that pays
  /// for.
  template <class T>
  HostMachine for_panels(MatrixRef<T> X, Index width) const {
    HostMachine machine =
        X.rows * X.columns * width / lanes<T>() >= tuning::host_look_ahead_work ? *this : HostMachine();
    Index const room = simd::RowBlocks<T>(X.rows, width).room(X.rows);
    T* const panels = simd::host_buffer(simd::Use::panels).get<T>(2 * room);
    machine.panels_ = {panels, panels + room};
    return machine;
  }

  template <class S, class T>
  void multiply_add(Operand<T> A, Operand<T> B, MatrixRef<T> C) const {
    if (C.empty() || A.matrix.empty()) return;
    Index const steps = A.matrix.columns;
    int const count = A.packed != nullptr ? 1 : workers(C.rows * C.columns * steps / lanes<T>());
    if (count == 1) return simd::multiply_fastest<S>(A, B, C);

    // Each thread packs its own operands, so the parts of C are as square as they can be.
    int down = A.taken ? count : 1;
    for (int d = 2; d <= count && !A.taken && !B.taken; ++d) {
      if (count % d == 0 && C.rows / d + C.columns / (count / d) < C.rows / down + C.columns / (count / down))
        down = d;
    }
    for_parts(count, [&](int part) {
      Range const I = share(C.all_rows(), part % down, down, lanes<T>());
      Range const J = share(C.all_columns(), part / down, count / down, lanes<T>());
      if (!I.empty() && !J.empty())
        simd::multiply_fastest<S>(A(I, Range{0, steps}), B(Range{0, steps}, J), C(I, J));
    });
  }

  /// Calls work(machine, part) on parts of `range`, whose indices cost `cost` vector updates each.
  template <class Work>
  void split(Range range, Index cost, Work const& work) const {
    if (range.empty()) return;
    int const count = workers(range.size() * cost);
    Index const each = range.size() / count;
    if (count == 1 || each < tuning::host_narrow_granule) return work(*this, range);
    Index const granule =
        each < 4 * tuning::host_chunk_granule ? tuning::host_narrow_granule : tuning::host_chunk_granule;
    for_parts(count, [&](int part) {
      Range const own = share(range, part, count, granule);
      if (!own.empty()) work(alone(), own);
    });
  }

  /// One thread runs `urgent` while the others start on the columns, which are dealt out in shrinking chunks.
  template <class Urgent, class Bulk>
  void overlap(Urgent const& urgent, Range left, Range right, Bulk const& bulk) const {
    if (left.empty() && right.empty()) return urgent(*this);
    Index const total = left.size() + right.size();
    std::atomic<bool> started = false;
    std::atomic<Index> next = 0;
    threads_.run(threads_.count(), [&] {
      HostMachine const machine = alone();
      if (!started.exchange(true)) urgent(machine);
      for (Index first = next; first < total;) {
        Index const fair = threads_.count() == 1 ? total : (total - first) / (2 * threads_.count());
        Index const width = smaller(round_up(fair + 1, tuning::host_chunk_granule), tuning::host_chunk);
        Range const chunk = first < right.size() ? right.block(right.begin + first, width)
                                                 : left.block(left.begin + first - right.size(), width);
        if (!next.compare_exchange_weak(first, first + chunk.size())) continue;
        bulk(machine, chunk);
        first = next;
      }
    });
  }

  /// Ors visit(rows, j), over every column j, into `found`.
  template <class Visit>
  void survey(Index rows, Index columns, int* found, Visit const& visit) const {
    std::atomic<int> bits = 0;
    split(Range{0, columns}, rows / 8,
          [&](HostMachine const&, Range J) { bits |= simd::dispatch<simd::Survey<Visit>>(rows, J, visit); });
    *found |= bits;
  }

  /// Calls work(machine, algebra) with the restriction of S, if the survey allows it.
  template <class S, class Work>
  void with_fastest([[maybe_unused]] int const* found, Work const& work) const {
    if constexpr (gains_by_restriction<S>) {
      if (is_restricted(found)) return work(*this, Restricted<S>{});
    }
    work(*this, S{});
  }

 private:
  template <class T>
  static Index lanes() {
    return simd::lanes_of<T>(simd::active_isa());
  }

  static Range share(Range range, Index part, Index parts, Index granule) {
    Index const size = round_up(ceil_div(range.size(), parts), granule);
    return range.block(range.begin + part * size, size);
  }

  int workers(Index vector_updates) const {
    return static_cast<int>(larger(1, smaller(threads_.count(), vector_updates / tuning::host_thread_work)));
  }

  HostMachine alone() const {
    HostMachine machine;
    machine.panels_ = panels_;
    return machine;
  }

  template <class Work>
  void for_parts(int count, Work const& work) const {
    std::atomic<int> next = 0;
    threads_.run(count, [&] {
      for (int part = next++; part < count; part = next++) work(part);
    });
  }

  Threads threads_;
  std::array<void*, 2> panels_{};
  mutable Cells cells_{};
};

}  // namespace semielim::detail
