#pragma once

// The elimination, for every rule and every machine.

#include <semielim/engine/substitute.hpp>

namespace semielim::detail {

/// The rows that the pivots K update.
template <class Rule, class T>
Range updated_rows(MatrixRef<T> X, Range K) {
  return {Rule::jordan ? 0 : K.end, X.rows};
}

/// Columns that have been eliminated, and their multipliers in the updated rows.
template <class T>
struct Panel {
  Range range;
  Operand<T> multipliers;
};

template <class Rule, class T>
Panel<T> panel_of(MatrixRef<T> X, Range K) {
  // Jordan has stored its multipliers with their sign.
  return {K, operand(X(updated_rows<Rule>(X, K), K), Rule::Pivot::subtracts && !Rule::jordan)};
}

/// Applies the row operations of an eliminated panel to the columns J.
template <class Rule, class Machine, class T>
void replay(Machine const& machine, Problem<T> const& problem, Panel<T> const& panel, Range J) {
  using S = typename Rule::algebra;
  auto const X = problem.X;
  Range const K = panel.range;
  if (J.empty()) return;
  if constexpr (Rule::swaps) machine.swap_rows(X(all, J), Swaps{problem.ipiv.as_const(), K});
  if constexpr (!Rule::jordan) {
    if (J.begin < K.begin) return;
    // X(K,J) ← L(K,K)* ⊗ X(K,J)
    substitute<typename Rule::Pivot>(machine, Triangle::lower, Diagonal::unit, X(K, K).as_const(), X(K, J));
  }
  // X(I,J) ← X(I,J) ⊕ X(I,K) ⊗ X(K,J), where Jordan starts the rows K afresh
  machine.template multiply_add<S>(panel.multipliers, Rule::jordan ? taken(X(K, J)) : operand(X(K, J)),
                                   X(updated_rows<Rule>(X, K), J));
}

/// Finishes the rows I of the columns K, once their diagonal tile has been eliminated without swaps.
template <class Rule, class Machine, class T>
void extend(Machine const& machine, MatrixRef<T> X, Range K, Range I) {
  using Pivot = typename Rule::Pivot;
  if constexpr (Rule::jordan) {
    // X(I,K) ← X(I,K) ⊗ X(K,K)*
    machine.template multiply_add<typename Rule::algebra>(taken(X(I, K), Pivot::subtracts), operand(X(K, K)),
                                                          X(I, K));
  } else {
    // X(I,K) ← X(I,K) ⊗ U(K,K)*
    substitute<Pivot>(machine, Side::right, Triangle::upper, Diagonal::stored, X(K, K).as_const(), X(I, K));
  }
}

/// Eliminates the columns K, on which every earlier pivot has been replayed.
template <class Rule, class Machine, class T>
void eliminate(Machine const& machine, Problem<T> const& problem, Range K) {
  auto const X = problem.X;
  if constexpr (!Rule::swaps) {
    if (K.size() < X.rows) {
      eliminate<Rule>(machine, problem.corner(K, K.end), Range{0, K.size()});
      if constexpr (Rule::jordan) extend<Rule>(machine, X, K, Range{0, K.begin});
      extend<Rule>(machine, X, K, Range{K.end, X.rows});
      return;
    }
  }
  Index const leaf = machine.template leaf_width<Rule>();
  if (K.size() <= leaf) return machine.template eliminate<Rule>(problem, K);

  auto const [left, right] = halve(K, leaf);
  eliminate<Rule>(machine, problem, left);
  replay<Rule>(machine, problem, panel_of<Rule>(X, left), right);
  eliminate<Rule>(machine, problem, right);
  replay<Rule>(machine, problem, panel_of<Rule>(X, right), left);
}

}  // namespace semielim::detail
