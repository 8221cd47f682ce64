#include "support/placed.hpp"

namespace semielim::test {
namespace {

template <class Byte, class Space>
using Bytes = Kokkos::View<Byte*, Space, Kokkos::MemoryUnmanaged>;

}  // namespace

std::ostream& operator<<(std::ostream& out, Layout layout) {
  std::array const names{"left", "right", "padded left", "padded right", "strided"};
  return out << names[static_cast<int>(layout)];
}

Placement::Placement(int rows, int columns, Layout layout) {
  bool const by_rows = layout == Layout::right || layout == Layout::padded_right;
  bool const padded = layout != Layout::left && layout != Layout::right;
  std::size_t const step = layout == Layout::strided ? 2 : 1;
  std::size_t const line = (by_rows ? columns : rows) * step + (padded ? 5 : 0);
  // The odd offset leaves a padded matrix unaligned, as most subviews are.
  first = padded ? line + 3 : 0;
  row_stride = by_rows ? line : step;
  column_stride = by_rows ? step : line;
  size = std::max<std::size_t>(1, 2 * first + line * (by_rows ? rows : columns));
}

std::shared_ptr<void> copy_to_device(void const* from, std::size_t bytes) {
  using Space = Device::memory_space;
  std::shared_ptr<void> to(Kokkos::kokkos_malloc<Space>("test", bytes), Kokkos::kokkos_free<Space>);
  Kokkos::deep_copy(Bytes<char, Space>(static_cast<char*>(to.get()), bytes),
                    Bytes<char const, Kokkos::HostSpace>(static_cast<char const*>(from), bytes));
  return to;
}

void copy_from_device(void* to, void const* from, std::size_t bytes) {
  Kokkos::deep_copy(Bytes<char, Kokkos::HostSpace>(static_cast<char*>(to), bytes),
                    Bytes<char const, Device::memory_space>(static_cast<char const*>(from), bytes));
}

}  // namespace semielim::test
