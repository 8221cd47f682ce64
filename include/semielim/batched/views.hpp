#pragma once

// The public boundary of the batched routines: checks their Views, and describes them in a job.

#include <semielim/batched/run/select.hpp>
#include <semielim/core/views.hpp>

namespace semielim::detail {

/// Stands in the place of `sizes` where every matrix has the View's extents.
struct WholeMatrices {};

template <class View, class T, class Exec, int rank>
concept InputOfRank = Readable<View, T, Exec> && (rank_of<View> == rank);

template <class View, class T, class Exec, int rank>
concept OutputOfRank = Writable<View, T, Exec> && (rank_of<View> == rank);

template <class View, class T, class Exec>
concept BatchedSides = OutputOfRank<View, T, Exec, 2> || OutputOfRank<View, T, Exec, 3>;

template <class View, class Exec>
concept BatchedPivotsIn = std::is_same_v<View, NoPivoting> || InputOfRank<View, int, Exec, 2>;

template <class View, class Exec>
concept BatchedPivotsOut = std::is_same_v<View, NoPivoting> || OutputOfRank<View, int, Exec, 2>;

/// The order of each matrix, or nothing.
template <class View, class Exec>
concept Orders = std::is_same_v<View, WholeMatrices> || InputOfRank<View, int, Exec, 1>;

/// The same, or the rows and the columns of each.
template <class View, class Exec>
concept OrdersOrShapes = Orders<View, Exec> || InputOfRank<View, int, Exec, 2>;

template <class T>
class JobBuilder {
 public:
  template <class View, class Sizes>
  JobBuilder(char const* routine, View const& A, [[maybe_unused]] Sizes const& sizes) : routine_(routine) {
    job.count = static_cast<Index>(A.extent(0));
    job.A = batch_ref<T>(A);
    job.steps = smaller(job.A.first.rows, job.A.first.columns);
    require(larger(job.count, larger(job.A.first.rows, job.A.first.columns)) <= Limits<int>::top,
            "each extent must be below 2^31");
    if constexpr (!std::is_same_v<Sizes, WholeMatrices>) {
      job.sizes = matrix_ref(sizes).as_const();
      require(job.sizes.rows == job.count && (job.sizes.columns == 1 || job.sizes.columns == 2),
              "sizes needs one or two entries for each matrix", "sizes", sizes);
    }
  }

  void square() const { require(job.A.first.rows == job.A.first.columns, "the matrices must be square"); }

  void limit(int steps, int offset) {
    if (steps < 0 || steps > job.steps || offset < 0 || offset + job.A.first.rows > Limits<int>::top) {
      refuse("steps must lie from 0 to min(m, n), and offset from 0 to 2^31 - 1 - m",
             ", steps is " + std::to_string(steps) + " and offset is " + std::to_string(offset));
    }
    job.steps = steps;
    job.origin = offset;
    job.keeps_info = true;
  }

  template <class Pivots>
  void pivots([[maybe_unused]] Pivots const& ipiv) {
    if constexpr (!std::is_same_v<Pivots, NoPivoting>) {
      job.ipiv = batch_ref<int>(ipiv);
      require(counts(ipiv) && job.ipiv.first.rows >= job.steps,
              "ipiv needs an entry for each step in each matrix", "ipiv", ipiv);
    }
  }

  template <class Info>
  void eliminate(Info const& info) {
    job.eliminates = true;
    job.info = matrix_ref(info);
    require(counts(info), "info needs an entry for each matrix", "info", info);
  }

  template <class View>
  void solve(Sides sides, Op op, View const& B) {
    square();
    job.op = op;
    job.sides = sides;
    job.B = batch_ref<T>(B);
    bool const inverts = sides == Sides::identity;
    require(counts(B) && job.B.first.rows == job.A.first.rows &&
                (inverts ? job.B.first.columns == job.A.first.rows : job.B.first.columns <= Limits<int>::top),
            inverts ? "X must have the extents of A" : "B needs n rows for each matrix", inverts ? "X" : "B",
            B);
    require(job.B.first.data != job.A.first.data || job.count == 0 || job.B.first.empty(),
            "the result must not be written over the factors");
  }

  template <class Rule, class Exec>
  void run(Exec const& exec) const {
    Region const region(routine_);
    run_job<Rule>(exec, job);
  }

  Job<T> job;

 private:
  /// A rank-2 View is a batch of single columns. Kernels write only what the routine's signature allows.
  template <class U, class View>
  static BatchRef<U> batch_ref(View const& view) {
    auto* const data = reinterpret_cast<U*>(const_cast<typename View::non_const_value_type*>(view.data()));
    MatrixRef<U> first{data, static_cast<Index>(view.extent(1)), 1, static_cast<Index>(view.stride(1))};
    first.column_stride = first.rows * first.row_stride;
    if constexpr (rank_of<View> == 3) {
      first.columns = static_cast<Index>(view.extent(2));
      first.column_stride = static_cast<Index>(view.stride(2));
    }
    return {first, static_cast<Index>(view.stride(0))};
  }

  template <class View>
  static std::string extents(View const& view) {
    std::string text = std::to_string(view.extent(0));
    for (int r = 1; r < rank_of<View>; ++r) text += " x " + std::to_string(view.extent(r));
    return text;
  }

  template <class View>
  bool counts(View const& view) const {
    return static_cast<Index>(view.extent(0)) == job.count;
  }

  [[noreturn]] void refuse(char const* rule, std::string const& other) const {
    throw std::invalid_argument(std::string(routine_) + ": " + rule + ", but A is " +
                                std::to_string(job.count) + " x " + std::to_string(job.A.first.rows) + " x " +
                                std::to_string(job.A.first.columns) + other);
  }

  void require(bool holds, char const* rule) const {
    if (!holds) refuse(rule, "");
  }

  template <class View>
  void require(bool holds, char const* rule, char const* name, View const& view) const {
    if (!holds) refuse(rule, std::string(" and ") + name + " is " + extents(view));
  }

  char const* routine_;
};

}  // namespace semielim::detail
