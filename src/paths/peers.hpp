#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <type_traits>
#include <vector>

namespace semielim::detail::paths {

/// The processes among which a matrix is dealt, numbered from 0. The default is one process alone.
class Peers {
 public:
  using Join = std::function<void(void* mine, void const* theirs)>;
  /// One for each process.
  using Parcels = std::vector<std::vector<double>>;

  /// Entry (u, v) belongs to process row_part(u) + column_part(v).
  struct Parts {
    int row = 0;
    int column = 0;
  };

  virtual ~Peers() = default;

  [[nodiscard]] virtual int count() const { return 1; }
  [[nodiscard]] virtual Parts own_parts() const { return {}; }
  /// Of that row and that column.
  [[nodiscard]] virtual Parts parts_of(int /*vertex*/) const { return {}; }

  /// Those of `in` have their sizes already. `out` may be left with anything.
  virtual void exchange(Parcels& out, Parcels& in) const { in.swap(out); }

  /// values[k] ← the join of every process's, which gives them all the same bits.
  template <class T, class Function>
  void join_each(std::span<T> values, Function const& join) const {
    static_assert(std::is_trivially_copyable_v<T>);
    all_reduce(values.data(), values.size_bytes(), [&](void* mine, void const* theirs) {
      T* const a = static_cast<T*>(mine);
      for (std::size_t k = 0; k < values.size(); ++k) a[k] = join(a[k], static_cast<T const*>(theirs)[k]);
    });
  }

 private:
  virtual void all_reduce(void* /*data*/, std::size_t /*bytes*/, Join const& /*join*/) const {}
};

}  // namespace semielim::detail::paths
