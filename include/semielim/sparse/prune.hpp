#pragma once

// Where ⊕ picks the better of two paths and no arc improves a path, most entries of the factor are beaten by
// a detour through later vertices. No best path uses those, so the substitution can skip them.

#include <semielim/sparse/fronts.hpp>

namespace semielim::detail::sparse {

enum class Pruning {
  none,
  beaten,
  /// Also the entries that a detour equals. Every arc must make every path strictly worse, or two entries
  /// could be dropped for each other's sake.
  tied
};

/// Computes the closure on the pattern of the factor, from the last front to the first.
template <class S>
class Pruner {
 public:
  using T = Value<S>;

  Pruner(Structure const& structure, Pruning pruning) : structure_(structure), pruning_(pruning) {}

  /// Sets the entries that are not needed to zero(). L and Ut hold the pivots' columns and rows.
  template <simd::Isa isa>
  void prune(int f, MatrixRef<T> L, MatrixRef<T> Ut) {
    // D is the closure, but for a diagonal of zero(), so that a product with it holds only detours.
    auto const D = room_.only(L.rows, L.rows);
    Range const B{L.columns, L.rows};
    copy_block(borders_.pop(B.size(), B.size()), D(B, B));
    detour_.resize(L.rows);
    for (Index k = L.columns - 1; k >= 0; --k) {
      Range const J{k + 1, L.rows};
      D(k, k) = S::zero();
      if (J.empty()) continue;
      close_line<isa, S>(D(J, J), &L(J.begin, k), D(J, Range{k, k + 1}));
      close_line<isa, Opposite<S>>(D(J, J).transposed(), &Ut(J.begin, k), D(Range{k, k + 1}, J).transposed());
    }
    for (int const child : structure_.children[f]) {
      auto const rows = structure_.in_parent[child];
      T* entry = borders_.push(std::ssize(rows), std::ssize(rows)).data;
      for (int const j : rows) {
        for (int const i : rows) *entry++ = D.data[i + j * D.rows];
      }
    }
  }

 private:
  /// closed ← direct ⊕ D⊗direct
  template <simd::Isa isa, class R>
  void close_line(MatrixRef<T> D, T* direct, MatrixRef<T> closed) {
    std::fill_n(detour_.data(), D.rows, S::zero());
    simd::MatrixVector<R>::template run<isa>(D.as_const(), direct, detour_.data());
    for (Index i = 0; i < D.rows; ++i) {
      T const best = S::add(direct[i], detour_[i]);
      bool const needed = pruning_ == Pruning::tied ? best != detour_[i] : best == direct[i];
      closed(i, 0) = best;
      direct[i] = needed ? best : S::zero();
    }
  }

  Structure const& structure_;
  Pruning pruning_;
  MatrixStack<T> room_;
  MatrixStack<T> borders_;
  std::vector<T> detour_;
};

}  // namespace semielim::detail::sparse
