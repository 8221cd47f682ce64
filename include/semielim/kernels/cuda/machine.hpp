#pragma once

// The CUDA machine: launches the tuned kernels, and overlaps work on streams.

#include <memory>

#include <semielim/kernels/cuda/matrix_vector.hpp>
#include <semielim/kernels/cuda/panel_leaf.hpp>
#include <semielim/kernels/cuda/product.hpp>
#include <semielim/kernels/cuda/relay.hpp>
#include <semielim/kernels/cuda/row_moves.hpp>
#include <semielim/kernels/cuda/small_product.hpp>
#include <semielim/kernels/cuda/streams.hpp>
#include <semielim/kernels/cuda/team_scope.hpp>
#include <semielim/kernels/cuda/tile_leaf.hpp>
#include <semielim/kernels/cuda/vendor_product.hpp>
#include <semielim/kernels/portable/machine.hpp>

namespace semielim::detail {

class CudaMachine : public KokkosMachine<Kokkos::Cuda, CudaMachine> {
 public:
  template <class S>
  static constexpr bool gains_by_restriction = HasRestriction<S>;

  CudaMachine(Kokkos::Cuda const& exec, Footprint footprint)
      : KokkosMachine(exec, footprint), processors_(exec.cuda_device_prop().multiProcessorCount) {
    cuda::check(cudaSetDevice(exec.cuda_device()));
  }

  template <class Rule>
  static Index block(Index rows, Index columns) {
    if (Rule::swaps && !Rule::jordan && rows * columns <= tuning::cuda_narrow_entries)
      return tuning::cuda_narrow_block;
    return tuning::cuda_block(smaller(rows, columns), Rule::Pivot::subtracts, sizeof(typename Rule::T));
  }
  template <class Rule, class T = typename Rule::T>
  static Index leaf_width() {
    return Rule::swaps ? cuda::panel_width<T> : cuda::TileLeaf<T>::order;
  }
  template <class S, class T = Value<S>>
  static Index triangle_order(Index columns) {
    return columns <= tuning::cuda_few_columns ? Limits<int>::top : cuda::TriangleTiling<T>::order;
  }

  template <class Rule, class T>
  void eliminate(Problem<T> const& problem, Range K) const {
    if constexpr (Rule::swaps) {
      eliminate_panel<Rule>(problem, K);
    } else {
      run(cuda::eliminate_tile<Rule>, 1, cuda::TileLeaf<T>::threads, problem, found_);
    }
  }

  template <class Pivot, class T>
  void substitute(Triangle triangle, Diagonal diagonal, MatrixRef<T const> A, MatrixRef<T> B) const {
    using Tile = cuda::TriangleTiling<T>;
    bool const upper = triangle == Triangle::upper;
    auto const L = upper ? A.reversed() : A;
    auto const X = upper ? B.upside_down() : B;
    if (A.rows > Tile::order) return substitute_by_relay<Pivot>(diagonal, L, X);
    run_early(cuda::substitute<Pivot>, ceil_div(B.columns, Tile::columns), Tile::threads, L, diagonal, X,
              A.is_row_major());
  }

  template <class T>
  void swap_rows(MatrixRef<T> X, Swaps swaps) const {
    Index const blocks = smaller(ceil_div(X.columns, tuning::cuda_swap_columns), 8 * processors_);
    for (Index turn = 0; turn < swaps.steps.size(); turn += tuning::cuda_swaps) {
      Index const count = smaller(tuning::cuda_swaps, swaps.steps.size() - turn);
      Index const first = swaps.row(swaps.backwards ? turn + count - 1 : turn);
      run_early(cuda::swap_rows<T>, blocks, 2 * count, X,
                Swaps{swaps.ipiv, {first, first + count}, swaps.backwards});
    }
  }

  template <class S, class T>
  void multiply_add(Operand<T> A, Operand<T> B, MatrixRef<T> C) const {
    if (C.empty() || A.matrix.empty()) return;
    bool const thin = by_vectors<S>(larger(C.rows, C.columns), smaller(C.rows, C.columns), A, B);
    if (thin ? C.rows < C.columns : C.is_row_major()) {
      multiply_columns<Opposite<S>>(B.transposed(), A.transposed(), C.transposed());
    } else {
      multiply_columns<S>(A, B, C);
    }
  }

  template <class Urgent, class Bulk>
  void overlap(Urgent const& urgent, Range left, Range right, Bulk const& bulk) const {
    if (left.empty() && right.empty()) return urgent(*this);
    auto const& sides = workspace().companion<cuda::SideStreams>();
    sides.fork(exec_);
    try {
      // The few launches of the bulk go first, so that the device has work while the host queues the rest.
      split(right, 0, bulk);
      beside(sides, 1).split(left, 0, bulk);
      urgent(beside(sides, 0));
    } catch (...) {
      sides.join(exec_);  // The next call must not overtake what has been queued.
      throw;
    }
    sides.join(exec_);
  }

  /// The kernels read the survey themselves, so that the host need not wait for it.
  template <class S, class Work>
  void with_fastest(int const* found, Work const& work) const {
    CudaMachine machine = *this;
    machine.found_ = found;
    work(machine, S{});
  }

 private:
  static constexpr int letters_slot = first_free_slot + 1 + cuda::SideStreams::count;

  CudaMachine beside(cuda::SideStreams const& sides, int side) const {
    CudaMachine machine = *this;
    machine.exec_ = sides[side];
    machine.slot_ = first_free_slot + 1 + side;
    return machine;
  }

  template <class... Parameters>
  void run(void (*kernel)(Parameters...), dim3 blocks, Index threads,
           std::type_identity_t<Parameters>... arguments) const {
    cuda::launch_kernel(exec_, kernel, {blocks, threads}, arguments...);
  }

  static bool launches_early() {
    static bool const can = cuda::is_hopper(cuda::swap_rows<int>);
    return can;
  }

  /// For the short kernels on the critical path, whose launches take as long as their work.
  template <class... Parameters>
  void run_early(void (*kernel)(Parameters...), dim3 blocks, Index threads,
                 std::type_identity_t<Parameters>... arguments) const {
    cuda::launch_kernel(exec_, kernel, {blocks, threads, 0, launches_early()}, arguments...);
  }

  template <class Pivot, class T>
  void substitute_by_relay(Diagonal diagonal, MatrixRef<T const> L, MatrixRef<T> B) const {
    using Relay = cuda::Relay<T>;
    Index const cells = Relay::cells_for(L.rows * Relay::columns);
    Relay const relay{workspace().get<unsigned long long>(slot_, cells)};
    int const shared = 2 * Relay::tile_size + Relay::threads * sizeof(T);
    for (Index j = 0; j < B.columns; j += Relay::columns) {
      cuda::check(cudaMemsetAsync(relay.cells, 0, cells * sizeof *relay.cells, exec_.cuda_stream()));
      cuda::launch_kernel(exec_, cuda::substitute_by_relay<Pivot>,
                          {dim3(ceil_div(L.rows, Relay::band)), Relay::threads, shared},
                          operand(L).writable(), diagonal, B(all, B.all_columns().block(j, Relay::columns)),
                          relay);
    }
  }

  template <class Rule, class T>
  void eliminate_panel(Problem<T> const& problem, Range K) const {
    int const above = Rule::jordan ? static_cast<int>(K.begin) : 0;
    auto const X = problem.X(Range{K.begin - above, problem.X.rows}, K);
    auto const corner = problem.corner(K, problem.X.rows);
    if (X.rows <= tuning::cuda_one_block_rows) {
      return run_early(cuda::eliminate_panel<Rule, cuda::WholeBlock>, 1, round_up(X.rows, cuda::warp_size), X,
                       above, corner, {});
    }
    auto* const clustered = cuda::eliminate_panel<Rule, cuda::WholeCluster>;
    static Index const cluster = cuda::largest_cluster(clustered, tuning::cuda_panel_threads);
    if (cluster > 1 && X.rows <= cluster * tuning::cuda_panel_threads) {
      Index const threads = tuning::cuda_panel_block(X.rows, cluster);
      cuda::check(cudaFuncSetAttribute(clustered, cudaFuncAttributeNonPortableClusterSizeAllowed, 1));
      return cuda::launch_kernel(exec_, clustered, {dim3(ceil_div(X.rows, threads)), threads, 0, true, true},
                                 X, above, corner, {});
    }
    Index const threads = tuning::cuda_panel_block(X.rows, cuda::warp_size);
    Index const blocks = ceil_div(X.rows, threads);
    if (blocks > processors_) return KokkosMachine::eliminate<Rule>(problem, K);

    cuda::Post const post{workspace().get<cuda::Letter>(letters_slot, 2 * processors_), *stamps_ + 1};
    if (*stamps_ == 0) {
      cuda::check(
          cudaMemsetAsync(post.letters, 0, 2 * processors_ * sizeof(cuda::Letter), exec_.cuda_stream()));
    }
    *stamps_ += K.size();
    cuda::launch_kernel(exec_, cuda::eliminate_panel<Rule, cuda::WholeGrid>,
                        {.blocks = dim3(blocks), .threads = threads, .resident = true}, X, above, corner,
                        post);
  }

  /// Whether a C of these extents takes one pass over the large factor for each of its columns.
  template <class S, class T>
  static bool by_vectors(Index rows, Index columns, Operand<T> const& A, Operand<T> const& B) {
    Index const most = cuda::VendorAlgebra<S>
                           ? tuning::cuda_vendor_vectors(rows * A.matrix.columns * sizeof(T))
                           : tuning::cuda_vector_columns;
    return columns <= most && !A.taken && !B.taken;
  }

  template <class S, class T>
  void multiply_columns(Operand<T> A, Operand<T> B, MatrixRef<T> C) const {
    bool const negated = A.negated != B.negated;
    if (by_vectors<S>(C.rows, C.columns, A, B)) {
      return run_early(cuda::multiply_vector<S>,
                       C.columns * ceil_div(C.rows, cuda::matrix_vector_rows(A.matrix)),
                       cuda::matrix_vector_threads, A.matrix, B.matrix, C, negated);
    }
    if constexpr (Field<S>) {
      if (!A.taken && !B.taken && tuning::cuda_is_small_product(C.rows, C.columns, A.matrix.columns)) {
        return run_early(cuda::multiply_small<S>,
                         dim3(ceil_div(C.rows, cuda::warp_size), ceil_div(C.columns, cuda::warp_size)),
                         cuda::small_product_threads, A.writable(), B.writable(), C, negated);
      }
    }
    if constexpr (cuda::VendorAlgebra<S>) {
      A = released<S>(A, tuning::cuda_depth, taken_slot());
      B = released<S>(B, tuning::cuda_depth, taken_slot());
      if (cuda::vendor_product(exec_, negated, A.matrix, B.matrix, C)) return;
    }
    using Large = cuda::Tiling<T, tuning::cuda_side(sizeof(T))>;
    using Small = cuda::Tiling<T, tuning::cuda_small_side>;
    bool const fills = ceil_div(C.rows, Large::rows) * ceil_div(C.columns, Large::columns) >= processors_;
    for (Index k = 0; k < A.matrix.columns; k += tuning::cuda_depth) {
      Range const K = A.matrix.all_columns().block(k, tuning::cuda_depth);
      (this->*(fills ? &CudaMachine::multiply_steps<S, Large> : &CudaMachine::multiply_steps<S, Small>))(
          A(C.all_rows(), K), B(K, C.all_columns()), C);
    }
  }

  int taken_slot() const { return slot_ - first_free_slot + letters_slot + 1; }

  template <class S, class Tile>
  void multiply_steps(Operand<Value<S>> A, Operand<Value<S>> B, MatrixRef<Value<S>> C) const {
    using Widest = cuda::Tiling<Value<S>, tuning::cuda_side(sizeof(Value<S>))>;
    Index const most_words =
        (footprint_.span + 2 * Widest::width) * round_up(smaller(footprint_.depth, tuning::cuda_depth), 16);
    cuda::PackedProduct<Value<S>> packed{workspace().get<typename Tile::W>(slot_, most_words), nullptr,
                                         static_cast<int>(ceil_div(A.matrix.columns, Tile::stage_depth)),
                                         static_cast<int>(ceil_div(C.rows, Tile::rows)),
                                         static_cast<int>(ceil_div(C.columns, Tile::columns))};
    packed.b = packed.a + Index{packed.row_tiles} * packed.stages * Tile::stage_words;
    run(cuda::pack_operands<S, Tile>, dim3(packed.row_tiles + packed.column_tiles, packed.stages),
        Tile::threads, A, B.transposed(), packed);
    run(cuda::multiply_tiles<S, Tile>, packed.row_tiles * packed.column_tiles, Tile::threads, packed, C,
        found_);
  }

  Index processors_;
  int const* found_ = nullptr;
  std::shared_ptr<std::uint32_t> stamps_ = std::make_shared<std::uint32_t>(0);  ///< used so far in this call
};

}  // namespace semielim::detail
