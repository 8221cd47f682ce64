#pragma once

// Substitution on one host thread, for a batch of sources: up the elimination tree with U, and down with L.

#include <semielim/sparse/factor.hpp>

namespace semielim::detail::sparse {

template <class S>
class Sweep {
 public:
  using T = Value<S>;

  explicit Sweep(Factor<S> const& factor)
      : factor_(factor), climbed_(1, Row<T>::of(S::zero())), ancestors_(factor.structure->height) {}

  /// y ← e ⊗ U*, where lane l of e is one() at vertex starts[l]. Only the positions that it reaches get a
  /// row.
  void climb(std::span<int const> starts) {
    row_of_.assign(factor_.size(), 0);
    climbed_.resize(1);
    for (int l = 0; int const start : starts)
      climbed_[reach(factor_.structure->position[start])].at[l++] = S::one();
    run_for<Climb, T>(this);
  }

  /// x ← y ⊗ L* for the positions K, into out[k − K.begin]. All later positions must have been swept. If
  /// `wanted` is given, it marks the positions to sweep, and includes their ancestors.
  void descend(Range K, Row<T>* out, char const* wanted = nullptr) {
    run_for<Descend, T>(this, K, out, wanted);
  }

 private:
  int reach(int k) {
    if (row_of_[k] == 0) {
      row_of_[k] = static_cast<int>(climbed_.size());
      climbed_.push_back(climbed_.front());
    }
    return row_of_[k];
  }

  struct Climb {
    template <simd::Isa isa>
    static void run(Sweep* sweep) {
      Row<T> own;
      auto const add = [&](T const& weight, Row<T> const& term, Row<T> const& from, Row<T>& to) {
        Link<T> const link{0, weight};
        gather<S, isa>(from, std::span(&link, 1), [&](int) -> auto& { return term; }, to);
      };
      auto& rows = sweep->climbed_;
      for (int k = 0; k < sweep->factor_.size(); ++k) {
        int const row = sweep->row_of_[k];
        if (row == 0) continue;
        add(sweep->factor_.loops[k], rows[row], rows.front(), own);
        rows[row] = own;
        for (Link<T> const& link : sweep->factor_.leaving(k)) {
          int const other = sweep->reach(link.other);
          add(link.weight, own, rows[other], rows[other]);
        }
      }
    }
  };

  /// A position links only to its ancestors, whose rows are kept by depth, and so stay in the cache.
  struct Descend {
    template <simd::Isa isa>
    static void run(Sweep* sweep, Range K, Row<T>* out, char const* wanted) {
      int const* const depth = sweep->factor_.structure->depth.data();
      Row<T>* const ancestors = sweep->ancestors_.data();
      auto const row_of = [=](int k) -> auto& { return ancestors[depth[k]]; };
      for (auto k = static_cast<int>(K.end) - 1; k >= K.begin; --k) {
        if (wanted != nullptr && wanted[k] == 0) continue;
        gather<S, isa>(sweep->climbed_[sweep->row_of_[k]], sweep->factor_.entering(k), row_of, row_of(k),
                       out[k - K.begin]);
      }
    }
  };

  Factor<S> const& factor_;
  std::vector<int> row_of_;
  std::vector<Row<T>> climbed_;  ///< the first is all zero(), for the positions that were not reached
  std::vector<Row<T>> ancestors_;
};

}  // namespace semielim::detail::sparse
