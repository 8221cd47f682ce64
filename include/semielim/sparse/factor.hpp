#pragma once

#include <concepts>

#include <semielim/sparse/lanes.hpp>
#include <semielim/sparse/prune.hpp>

namespace semielim::detail::sparse {

/// A* = U* ⊗ L*, without the entries that are zero(). The lists are by position, from the last to the first,
/// and link to later positions.
template <class S>
struct Factor {
  using T = Value<S>;

  /// Throws no_closure. `weights` has one for each arc of the structure's pattern.
  Factor(Threads const& threads, std::shared_ptr<Structure const> shape, T const* weights, Pruning pruning)
      : structure(std::move(shape)) {
    MatrixStack<T> panels;
    Index entries = 0;
    for (Front const& front : structure->fronts) entries += Index{2} * front.size * front.pivots;
    panels.reserve(entries);
    run_for<FactorFronts<S>, T>(&threads, structure.get(), weights, &panels);
    run_for<Factor, T>(this, &panels, pruning);
  }

  int size() const { return up.size(); }
  std::span<Link<T> const> leaving(int k) const { return up[size() - 1 - k]; }
  std::span<Link<T> const> entering(int k) const { return down[size() - 1 - k]; }

  /// Takes the panels off their stack.
  template <simd::Isa isa>
  static void run(Factor* factor, MatrixStack<T>* panels, [[maybe_unused]] Pruning pruning) {
    Structure const& structure = *factor->structure;
    [[maybe_unused]] Pruner<S> pruner(structure, pruning);
    factor->loops.resize(structure.vertex.size());
    for (auto f = static_cast<int>(structure.fronts.size()) - 1; f >= 0; --f) {
      Front const front = structure.fronts[f];
      auto const Ut = panels->pop(front.size, front.pivots);
      auto const L = panels->pop(front.size, front.pivots);
      if constexpr (Selective<S> && Number<T>) {
        if (pruning != Pruning::none) pruner.template prune<isa>(f, L, Ut);
      }
      for (int k = front.pivots - 1; k >= 0; --k) {
        factor->loops[front.first + k] = S::star(L(k, k));
        keep(factor->up, front, structure.border[f], &Ut(0, k), k);
        keep(factor->down, front, structure.border[f], &L(0, k), k);
      }
    }
  }

  std::shared_ptr<Structure const> structure;
  Lists<Link<T>> up;     ///< the rows of U
  Lists<Link<T>> down;   ///< the columns of L
  std::vector<T> loops;  ///< the star of U's diagonal, from the first position on

 private:
  static void keep(Lists<Link<T>>& lists, Front front, std::span<int const> border, T const* line, int k) {
    for (int i = k + 1; i < front.size; ++i) {
      if constexpr (std::equality_comparable<T>) {
        if (line[i] == S::zero()) continue;
      }
      lists.items.push_back({i < front.pivots ? front.first + i : border[i - front.pivots], line[i]});
    }
    lists.close();
  }
};

}  // namespace semielim::detail::sparse
