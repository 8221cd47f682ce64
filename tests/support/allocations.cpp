#include "support/allocations.hpp"

#include <cstdlib>
#include <new>

// The host kernels get their buffers from the aligned operator new, where Kokkos's hooks do not see them.
#ifndef __CUDA_ARCH__
void* operator new(std::size_t bytes, std::align_val_t alignment, std::nothrow_t const& /*tag*/) noexcept {
  using namespace semielim::test;
  if (++allocations == refused_allocation) return nullptr;
  auto const unit = static_cast<std::size_t>(alignment);
  return std::aligned_alloc(unit, (bytes / unit + 1) * unit);
}
void* operator new(std::size_t bytes, std::align_val_t alignment) {
  if (void* const memory = operator new(bytes, alignment, std::nothrow)) return memory;
  throw std::bad_alloc();
}
void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*bytes*/, std::align_val_t /*alignment*/) noexcept {
  std::free(memory);
}
void operator delete(void* memory, std::align_val_t /*alignment*/, std::nothrow_t const& /*tag*/) noexcept {
  std::free(memory);
}
#endif
