#pragma once

// The leaf with one matrix in each SIMD lane. A MatrixRef names the matrix of lane 0, and the entry of lane l
// lies l places further on. The same goes for ipiv and info.

#include <utility>

#include <semielim/algebra/rule.hpp>
#include <semielim/kernels/operand.hpp>
#include <semielim/kernels/simd/vector.hpp>

namespace semielim::detail::simd {

/// One entry of `vectors` × `lanes` matrices. Several vectors hide each other's latency.
template <class T, int lanes, int parts>
struct Across {
  static constexpr int vectors = parts;
  static constexpr int count = lanes * vectors;
  Vector<T, lanes> part[vectors];

  Across() = default;
  SEMIELIM_INLINE explicit Across(T const* first) {
    SEMIELIM_UNROLL
    for (int v = 0; v < vectors; ++v) load(part[v], first + v * lanes);
  }

  SEMIELIM_INLINE void put(T* first) const {
    SEMIELIM_UNROLL
    for (int v = 0; v < vectors; ++v) store(first + v * lanes, part[v]);
  }

  template <class Function, class... From>
  SEMIELIM_INLINE void assign(Function function, From const&... from) {
    SEMIELIM_UNROLL
    for (int v = 0; v < vectors; ++v) map_lanes(part[v], function, from.part[v]...);
  }

  template <class Pivot>
  SEMIELIM_INLINE bool has_unusual() const {
    Across flags;
    flags.assign([](T a) { return Pivot::is_usual(a) ? T(0) : T(1); }, *this);
    Vector<std::uint64_t, lanes * sizeof(T) / 8> all{};
    SEMIELIM_UNROLL
    for (int v = 0; v < vectors; ++v) all |= reinterpret_cast<decltype(all)>(flags.part[v]);
    std::uint64_t bits = 0;
    for (std::size_t w = 0; w < sizeof(all) / 8; ++w) bits |= all[w];
    return bits != 0;
  }
};

/// The memory that will be needed next, which the leaf fetches a little at a time so that no step waits for
/// it.
struct Upcoming {
  char const* next = nullptr;
  char const* end = nullptr;
  Index lines = 0;  ///< for each step in a vector of matrices

  SEMIELIM_INLINE void fetch(int vectors) {
    char const* at = next;
    for (char const* const stop = at + smaller(end - at, 64 * lines * vectors); at < stop; at += 64)
      __builtin_prefetch(at, 1, 2);
    next = at;
  }
};

template <int lanes, int lane>
struct OneLane {
  static constexpr int from(int l) { return l == lane ? lanes + l : l; }
};

/// Exchanges row k with row partner(l) in each lane l of one vector. Whole vectors take fewer stores than
/// scalars.
template <int lanes, class T, class Partner, int... l>
SEMIELIM_INLINE void swap_lane_rows(MatrixRef<T> X, Index k, Partner const& partner,
                                    std::integer_sequence<int, l...>) {
  using V = Vector<T, lanes>;
  Index const apart[] = {(partner(l) - k) * X.row_stride...};
  T* entry = &X(k, 0);
  for (Index j = 0; j < X.columns; ++j, entry += X.column_stride) {
    V upper;
    V lower;
    load(upper, entry);
    V risen = upper;
    ((load(lower, entry + apart[l]), shuffle<OneLane<lanes, l>>(risen, risen, lower),
      shuffle<OneLane<lanes, l>>(lower, lower, upper), store(entry + apart[l], lower)),
     ...);
    store(entry, risen);
  }
}

template <int lanes, class T, class Partner>
SEMIELIM_INLINE void swap_lane_rows(MatrixRef<T> X, Index k, Partner const& partner) {
  swap_lane_rows<lanes>(X, k, partner, std::make_integer_sequence<int, lanes>{});
}

/// X(i, J) ← X(i, J) ⊕ multiplier ⊗ X(row, J)
template <class S, class Entry, class T>
SEMIELIM_INLINE void add_lane_row(MatrixRef<T> X, Index i, Entry const& multiplier, Index row, Range J) {
  for (Index j = J.begin; j < J.end; ++j) {
    Entry x(&X(i, j));
    x.assign([](T c, T a, T b) { return update<S>(c, a, b); }, x, multiplier, Entry(&X(row, j)));
    x.put(&X(i, j));
  }
}

/// X(row, :) ← s ⊗ X(row, :)
template <class Pivot, class Entry, class T>
SEMIELIM_INLINE void scale_lane_row(MatrixRef<T> X, Index row, Entry const& s) {
  for (Index j = 0; j < X.columns; ++j) {
    Entry x(&X(row, j));
    x.assign([](T factor, T a) { return Pivot::product(factor, a); }, s, x);
    x.put(&X(row, j));
  }
}

template <class Rule>
struct LaneLeaf {
  using S = typename Rule::algebra;
  using Pivot = typename Rule::Pivot;
  using T = Value<S>;

  /// Eliminates every column of problem.X, which starts at the diagonal, in `count` matrices.
  template <Isa isa>
  SEMIELIM_INLINE static void run(Problem<T> const& problem, int count, bool searches, Upcoming* upcoming) {
    constexpr int lanes = lanes_of<T>(isa);
    using Many = Across<T, lanes, tuning::host_lane_vectors>;
    int first = 0;
    for (; first + Many::count <= count; first += Many::count)
      eliminate<Many>(problem, first, searches, *upcoming);
    for (; first < count; first += lanes) eliminate<Across<T, lanes, 1>>(problem, first, searches, *upcoming);
  }

 private:
  template <class Entry>
  SEMIELIM_INLINE static void eliminate(Problem<T> problem, int first, [[maybe_unused]] bool searches,
                                        Upcoming& upcoming) {
    problem.X.data += first;
    problem.info += first;
    // In the smallest matrices a loop would cost more than its body.
    Index const order = !Rule::jordan && problem.X.rows == problem.X.columns ? problem.X.rows : 0;
    if (order == 2) return unrolled<Entry, 2>(problem, first, searches, upcoming);
    if (order == 3) return unrolled<Entry, 3>(problem, first, searches, upcoming);
    if (order == 4) return unrolled<Entry, 4>(problem, first, searches, upcoming);
    for (Index k = 0; k < problem.X.columns; ++k) step<Entry>(problem, k, first, searches, upcoming);
  }

  template <class Entry, int order>
  SEMIELIM_INLINE static void unrolled(Problem<T> problem, int first, bool searches, Upcoming& upcoming) {
    problem.X.rows = problem.X.columns = order;
    SEMIELIM_UNROLL
    for (int k = 0; k < order; ++k) step<Entry>(problem, k, first, searches, upcoming);
  }

  template <class Entry>
  SEMIELIM_INLINE static void step(Problem<T> const& problem, Index k, int first,
                                   [[maybe_unused]] bool searches, Upcoming& upcoming) {
    MatrixRef<T> const X = problem.X;
    upcoming.fetch(Entry::vectors);
    if constexpr (Rule::swaps) {
      if (searches) swap_largest<Entry>(X, k, &problem.ipiv(k, 0) + first, static_cast<int>(problem.origin));
    }
    Entry const s = prepare<Entry>(problem, k);
    for (Index i = Rule::jordan ? 0 : k + 1; i < X.rows; ++i) {
      if (Rule::jordan && i == k) continue;
      Entry x(&X(i, k));
      x.assign([](T a, T factor) { return Rule::stored(Pivot::product(a, factor)); }, x, s);
      x.put(&X(i, k));
      x.assign([](T a) { return Rule::from_stored(a); }, x);
      if constexpr (Rule::jordan) add_lane_row<S>(X, i, x, k, Range{0, k});
      add_lane_row<S>(X, i, x, k, Range{k + 1, X.columns});
    }
    if constexpr (Rule::jordan) {
      scale_lane_row<Pivot>(X, k, s);
      s.put(&X(k, k));
    }
  }

  /// The factors that scale column k. A lane whose pivot fails or must divide is dealt with by itself.
  template <class Entry>
  SEMIELIM_INLINE static Entry prepare(Problem<T> const& problem, Index k) {
    MatrixRef<T> const X = problem.X;
    Entry s(&X(k, k));
    if (__builtin_expect(!s.template has_unusual<Pivot>(), 1)) {
      s.assign([](T a) { return Pivot(a).s; }, s);
      return s;
    }
    T factors[Entry::count];
    for (int l = 0; l < Entry::count; ++l) {
      T const entry = (&X(k, k))[l];
      if (Pivot::fails(entry) && problem.info[l] == 0)
        problem.info[l] = static_cast<int>(problem.origin + k + 1);
      Pivot const pivot = Pivot::of_column(entry);
      factors[l] = pivot.multiplies() ? pivot.s : T(S::one());
      for (Index i = k + 1; !pivot.multiplies() && i < X.rows; ++i)
        (&X(i, k))[l] = pivot.right_of((&X(i, k))[l]);
    }
    return Entry(factors);
  }

  /// Rows are counted in T, so that one comparison selects both a magnitude and its row.
  template <class Entry>
  SEMIELIM_INLINE static void swap_largest(MatrixRef<T> X, Index k, int* ipiv, int origin) {
    Entry top(&X(k, k));
    Entry best;
    top.assign([](T a) { return S::magnitude(a); }, top);
    best.assign([row = T(k)] { return row; });
    for (Index i = k + 1; i < X.rows; ++i) {
      Entry size(&X(i, k));
      size.assign([](T a) { return S::magnitude(a); }, size);
      best.assign([row = T(i)](T a, T most, T before) { return a > most ? row : before; }, size, top, best);
      top.assign([](T most, T a) { return max_of(most, a); }, top, size);
    }
    T rows[Entry::count];
    best.put(rows);
    SEMIELIM_LANE_LOOP
    for (int l = 0; l < Entry::count; ++l) ipiv[l] = static_cast<int>(rows[l]) + origin + 1;

    // Blending each later row with row k costs the same however many lanes there are.
    constexpr int lanes = Entry::count / Entry::vectors;
    if (X.rows - k <= lanes + 1) {
      for (Index j = 0; j < X.columns; ++j) {
        Entry const upper(&X(k, j));
        Entry risen = upper;
        for (Index i = k + 1; i < X.rows; ++i) {
          auto const choose = [row = T(i)](T chosen, T a, T b) { return chosen == row ? a : b; };
          Entry lower(&X(i, j));
          risen.assign(choose, best, lower, risen);
          lower.assign(choose, best, upper, lower);
          lower.put(&X(i, j));
        }
        risen.put(&X(k, j));
      }
      return;
    }
    for (int v = 0; v < Entry::vectors; ++v, X.data += lanes, ipiv += lanes) {
      swap_lane_rows<lanes>(X, k, [&](int l) { return ipiv[l] - origin - 1; });
    }
  }
};

}  // namespace semielim::detail::simd
