#pragma once

#ifdef __linux__
#include <sys/mman.h>
#endif

#include <cstddef>
#include <cstdint>
#include <string>

#include <semielim/core/compat.hpp>

namespace semielim::detail {

/// A View that is written before it is read. A large one on a host asks for huge pages, since otherwise the
/// faults on its first touch take longer than filling it.
template <class View, class... Extents>
View uninitialised(std::string const& label, Extents... extents) {
  View view(Kokkos::view_alloc(Kokkos::WithoutInitializing, label), extents...);
#ifdef MADV_HUGEPAGE
  if constexpr (std::is_same_v<typename View::memory_space, Kokkos::HostSpace>) {
    constexpr std::size_t huge = 2 << 20;
    auto* const start = reinterpret_cast<char*>(view.data());
    std::size_t const bytes = view.size() * sizeof(typename View::value_type);
    std::size_t const head = -reinterpret_cast<std::uintptr_t>(start) % huge;
    if (bytes >= head + huge) madvise(start + head, (bytes - head) / huge * huge, MADV_HUGEPAGE);
  }
#endif
  return view;
}

}  // namespace semielim::detail
