#pragma once

#include <semielim/algebra/rule.hpp>
#include <semielim/core/options.hpp>
#include <semielim/kernels/operand.hpp>

namespace semielim::detail {

template <class Pivot, class Machine, class T>
void substitute_halves(Machine const& machine, Triangle triangle, Diagonal diagonal, MatrixRef<T const> A,
                       MatrixRef<T> B) {
  Index const order = machine.template triangle_order<typename Pivot::algebra>(B.columns);
  if (A.rows <= order) return machine.template substitute<Pivot>(triangle, diagonal, A, B);

  auto const [top, bottom] = halve(A.all_rows(), order);
  Range const first = triangle == Triangle::lower ? top : bottom;
  Range const second = triangle == Triangle::lower ? bottom : top;
  substitute_halves<Pivot>(machine, triangle, diagonal, A(first, first), B(first, all));
  // B₂ ← B₂ ⊕ A₂₁ ⊗ B₁
  machine.template multiply_add<typename Pivot::algebra>(operand(A(second, first), Pivot::subtracts),
                                                         operand(B(first, all)), B(second, all));
  substitute_halves<Pivot>(machine, triangle, diagonal, A(second, second), B(second, all));
}

/// B ← A⁻¹B in a field, and B ← A*⊗B in a semiring, for one triangle of A.
template <class Pivot, class Machine, class T>
void substitute(Machine const& machine, Triangle triangle, Diagonal diagonal, MatrixRef<T const> A,
                MatrixRef<T> B) {
  if (B.empty()) return;
  machine.split(B.all_columns(), A.rows * A.rows / 16, [&](Machine const& part, Range J) {
    substitute_halves<Pivot>(part, triangle, diagonal, A, B(all, J));
  });
}

constexpr Triangle flipped(Triangle triangle) {
  return triangle == Triangle::lower ? Triangle::upper : Triangle::lower;
}

/// The same from either side: B⊗A* is the transpose of Aᵀ*⊗Bᵀ in the opposite semiring.
template <class Pivot, class Machine, class T>
void substitute(Machine const& machine, Side side, Triangle triangle, Diagonal diagonal, MatrixRef<T const> A,
                MatrixRef<T> B) {
  if (side == Side::left) return substitute<Pivot>(machine, triangle, diagonal, A, B);
  substitute<typename Pivot::transposed>(machine, flipped(triangle), diagonal, A.transposed(),
                                         B.transposed());
}

}  // namespace semielim::detail
