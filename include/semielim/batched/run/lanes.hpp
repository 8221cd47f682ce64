#pragma once

// Runs a job on small matrices of one size, which are interleaved in a buffer with one in each SIMD lane.

#include <algorithm>

#include <semielim/batched/run/job.hpp>
#include <semielim/engine/eliminate.hpp>
#include <semielim/kernels/simd/lane_machine.hpp>
#include <semielim/solvers/getrs.hpp>

namespace semielim::detail {

/// Some matrices of a batch: those in `listed`, or else a run of them.
struct Members {
  Index first;
  Index count;
  Index const* listed = nullptr;

  Index operator[](Index l) const { return listed != nullptr ? listed[l] : first + l; }
  Members part(Index begin, Index most) const {
    return {first + begin, smaller(most, count - begin), listed != nullptr ? listed + begin : nullptr};
  }
};

/// One operand of some members, between the batch and the buffer.
template <class T>
class Interleaved {
 public:
  /// The buffer keeps the batch's own order of entries, so that a move is the transposition of one matrix.
  Interleaved(BatchRef<T> batch, Index rows, Index columns, Index lanes, T* buffer)
      : batch_(batch), by_rows_(batch(0, rows, columns).is_row_major()), lanes_(lanes) {
    Index const line = padded(by_rows_ ? columns : rows) * lanes;
    X = {buffer, rows, columns, by_rows_ ? line : lanes, by_rows_ ? lanes : line};
  }

  /// Long lines of an even length would crowd a few sets of the cache.
  static Index padded(Index length) { return length >= tuning::host_lane_padded ? length | 1 : length; }

  /// Lanes without a member repeat the first.
  void load(Members members) const {
    each_piece(members,
               [](MatrixRef<T> outside, MatrixRef<T> inside) { simd::copy(outside.as_const(), inside); });
    for (Index j = 0; members.count < lanes_ && j < X.columns; ++j) {
      for (Index i = 0; i < X.rows; ++i) std::fill(&X(i, j) + members.count, &X(i, j) + lanes_, X(i, j));
    }
  }

  void store(Members members, Index lane = 0) const {
    each_piece(members, [lane](MatrixRef<T> outside, MatrixRef<T> inside) {
      inside.data += lane;
      simd::copy(inside.as_const(), outside);
    });
  }

  MatrixRef<T> X;

 private:
  /// Calls visit on matching matrices that have a row for each member, and a column for each entry.
  template <class Visit>
  void each_piece(Members members, Visit const& visit) const {
    if (X.empty()) return;
    Index const together = members.listed != nullptr ? 1 : members.count;
    for (Index l = 0; l < members.count; l += together) {
      auto A = batch_(members[l], X.rows, X.columns);
      if (by_rows_) A = A.transposed();
      bool const gapless = A.column_stride == A.rows * A.row_stride && padded(A.rows) == A.rows;
      Index const length = gapless ? A.rows * A.columns : A.rows;
      for (Index j = 0; j < (gapless ? 1 : A.columns); ++j) {
        visit(MatrixRef<T>{&A(0, j), together, length, batch_.stride, A.row_stride},
              column_major(X.data + j * padded(A.rows) * lanes_ + l, together, length, lanes_));
      }
    }
  }

  BatchRef<T> batch_;
  bool by_rows_;
  Index lanes_;
};

template <class Rule, class T>
bool fits_lanes(Size size, bool interleaved) {
  Index const bytes = simd::tile_of(simd::active_isa()).vector_bytes;
  return Index{size.rows} * size.columns * bytes <= tuning::host_lane_bytes(Rule::jordan, interleaved);
}

template <class Rule, class T = typename Rule::T>
class LaneRun {
 public:
  LaneRun(Job<T> const& job, Size size, Index members)
      : job_(job),
        size_(size),
        sides_(smaller(size.sides, tuning::host_lane_sides)),
        machine_{lanes_for(size, sides_, members, job.A.is_interleaved()), job.swaps(),
                 tuning::host_lane_leaf(size.steps, Rule::jordan)},
        A_(job.A, size.rows, size.columns, machine_.count, room<T>(simd::Use::block, size.columns)),
        info_(room<int>(simd::Use::leaf, 2)),
        ipiv_(job.ipiv, job.swaps() ? size.steps : 0, 1, machine_.count, info_ + machine_.count) {}

  void run(Members all_members) const {
    for (Index first = 0; first < all_members.count; first += machine_.count) {
      Members const members = all_members.part(first, machine_.count);
      A_.load(members);
      look_ahead(members);
      std::fill_n(info_, machine_.count, 0);
      if (job_.eliminates) {
        eliminate_members(members);
      } else {
        ipiv_.load(members);
      }
      if constexpr (Rule::Pivot::subtracts) {
        for (Index j = 0; j < size_.sides; j += sides_)
          solve(members, Range{0, size_.sides}.block(j, sides_));
      }
    }
  }

 private:
  /// As many whole vectors of matrices as stay in the first-level cache, but whole cache lines of an
  /// interleaved batch.
  static int lanes_for(Size size, Index sides, Index members, bool interleaved) {
    Index const lanes = simd::lanes_of<T>(simd::active_isa());
    Index const bytes = larger(1, size.rows * (size.columns + sides + 1)) * lanes * sizeof(T);
    Index vectors = larger(interleaved ? tuning::host_lane_line / (lanes * sizeof(T)) : 1,
                           tuning::host_lane_buffer / bytes);
    if (vectors > tuning::host_lane_vectors) vectors -= vectors % tuning::host_lane_vectors;
    return static_cast<int>(smaller(vectors * lanes, round_up(members, lanes)));
  }

  template <class U>
  U* room(simd::Use use, Index columns) const {
    return simd::host_buffer(use).get<U>((size_.rows + 1) * (columns + 1) * machine_.count);
  }

  /// The next members of a run, if they lie right behind these.
  void look_ahead(Members members) const {
    Index const entries = Index{size_.rows} * size_.columns;
    if (members.listed != nullptr || job_.A.stride != entries || size_.steps == 0) return;
    Range const next = Range{0, job_.count}.block(members.first + members.count, machine_.count);
    auto const start = [&](Index b) { return reinterpret_cast<char const*>(job_.A(b, 0, 0).data); };
    Index const vector_bytes = simd::tile_of(simd::active_isa()).vector_bytes;
    machine_.upcoming = {start(next.begin), start(next.end),
                         ceil_div(entries * vector_bytes, 64 * size_.steps)};
  }

  void eliminate_members(Members members) const {
    Problem<T> const problem{A_.X, ipiv_.X, info_};
    Range const K{0, size_.steps};
    if constexpr (Rule::jordan) {
      machine_.eliminate<Rule>(problem, K);
    } else if (!K.empty()) {
      eliminate<Rule>(machine_, problem, K);
      replay<Rule>(machine_, problem, panel_of<Rule>(A_.X, K), Range{K.end, size_.columns});
    }
    A_.store(members);
    for (Index e = 0; job_.origin != 0 && e < ipiv_.X.rows * machine_.count; ++e)
      ipiv_.X.data[e] += job_.origin;
    ipiv_.store(members);
    if (!job_.keeps_info && size_.valid)
      return Interleaved<int>({{job_.info.data}, job_.info.row_stride}, 1, 1, machine_.count, info_)
          .store(members);
    for (Index l = 0; l < members.count; ++l) job_.report(members[l], size_, info_[l]);
  }

  void solve(Members members, Range J) const {
    using F = typename Rule::algebra;
    BatchRef<T> const batch{job_.B.first(all, J), job_.B.stride};
    Interleaved<T> const B(batch, size_.rows, J.size(), machine_.count, room<T>(simd::Use::columns, sides_));
    if (job_.sides == Sides::given) {
      B.load(members);
    } else {
      std::fill(B.X.data, &B.X(size_.rows - 1, J.size() - 1) + machine_.count, F::zero());
      for (Index j = J.begin; j < J.end; ++j) std::fill_n(&B.X(j, j - J.begin), machine_.count, F::one());
    }
    run_getrs<F>(machine_, job_.op, A_.X.as_const(), ipiv_.X.as_const(), B.X);
    if (std::all_of(info_, info_ + members.count, [](int info) { return info == 0; }))
      return B.store(members);
    for (Index l = 0; l < members.count; ++l) {
      if (info_[l] == 0) B.store(members.part(l, 1), l);
    }
  }

  Job<T> const& job_;
  Size size_;
  Index sides_;  ///< solved at a time
  LaneMachine machine_;
  Interleaved<T> A_;
  int* info_;
  Interleaved<int> ipiv_;
};

}  // namespace semielim::detail
