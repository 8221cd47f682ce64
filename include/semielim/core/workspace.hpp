#pragma once

// Memory that is kept between calls, because allocating is slow and freeing device memory is a hidden fence.

#include <algorithm>
#include <any>
#include <array>
#include <cstddef>
#include <cstdint>
#include <list>
#include <memory>
#include <mutex>
#include <new>

#include <semielim/core/matrix_ref.hpp>
#include <semielim/core/pages.hpp>

namespace semielim::detail {

/// Uninitialised host memory, aligned for any vector. Growing it loses its contents.
class HostBuffer {
 public:
  template <class T>
  T* get(Index count) {
    auto const bytes = static_cast<std::size_t>(count) * sizeof(T);
    if (bytes > size_) {
      size_ = 0;
      memory_.reset();
      memory_.reset(::operator new(bytes, alignment));
      size_ = bytes;
    }
    return static_cast<T*>(memory_.get());
  }

 private:
  static constexpr std::align_val_t alignment{64};
  struct Release {
    void operator()(void* memory) const { ::operator delete(memory, alignment); }
  };
  std::unique_ptr<void, Release> memory_;
  std::size_t size_ = 0;
};

/// The buffers of one execution-space instance. Its work is ordered, so the next call may reuse them as soon
/// as this call has queued its kernels: a Workspace holds the instance's lock until then.
template <class Exec>
class Workspace {
 public:
  static constexpr int slots = 10;
  // The machines count their slots from 0, and leave these two to the routines above them.
  static constexpr int findings_slot = slots - 1;
  static constexpr int staging_slot = slots - 2;

  explicit Workspace(Exec const& exec) : entry_(find(exec)), lock_(entry_->mutex) {}

  /// Uninitialised memory. Growing a slot loses its contents.
  template <class T>
  T* get(int slot, Index count) {
    Bytes& buffer = entry_->buffers.at(slot);
    auto const bytes = static_cast<std::size_t>(count) * sizeof(T);
    if (bytes > buffer.size()) {
      if (buffer.size() > 0) Kokkos::fence();  // Kernels may still use the old buffer.
      buffer = Bytes();
      buffer = Bytes(Kokkos::view_alloc(Kokkos::WithoutInitializing, "semielim::workspace"), bytes);
    }
    return reinterpret_cast<T*>(buffer.data());
  }

  /// An uninitialised View of rank 1 or 2, for work on this instance alone. Once its last holder has let it
  /// go, it is handed out again.
  template <class View, class... Extents>
  View lend(Extents... extents) {
    constexpr std::size_t most_views = 64;
    constexpr std::size_t most_bytes = 96 << 20;
    auto& lent = entry_->lent;
    std::size_t const bytes = (sizeof(typename View::value_type) * ... * extents);
    auto const spare = std::find_if(lent.begin(), lent.end(), [&](Lent const& other) {
      if (other.bytes != bytes || other.type != &type_tag<View>) return false;
      auto const* const view = std::any_cast<View>(&other.view);
      int rank = 0;
      return view->use_count() == 1 && ((view->extent(rank++) == static_cast<std::size_t>(extents)) && ...);
    });
    if (spare != lent.end()) {
      lent.splice(lent.begin(), lent, spare);
      return std::any_cast<View>(spare->view);
    }
    auto view = uninitialised<View>("semielim::workspace::lent", extents...);
    if (bytes > most_bytes / 2) return view;
    lent.push_front({view, bytes, &type_tag<View>});
    std::size_t total = 0;
    std::size_t count = 0;
    lent.remove_if(
        [&](Lent const& other) { return (total += other.bytes) > most_bytes || ++count > most_views; });
    return view;
  }

  /// An object of the back end's own that lives as long as the buffers. There is one per instance.
  template <class Companion>
  Companion& companion() {
    if (!entry_->companion) entry_->companion = std::make_shared<Companion>();
    return *static_cast<Companion*>(entry_->companion.get());
  }

 private:
  using Bytes = Kokkos::View<char*, typename Exec::memory_space>;

  struct Lent {
    std::any view;
    std::size_t bytes;
    void const* type;  ///< since a cast that fails compares the names of the types
  };

  template <class View>
  static inline char type_tag = 0;

  struct Entry {
    // Not the instance itself, which must not outlive its user's stream. Kokkos waits for a device when an
    // instance ends, so a new one that gets the same number finds the buffers idle.
    explicit Entry(std::uint32_t number) : instance(number) {}
    std::uint32_t instance;
    std::recursive_mutex mutex;
    std::array<Bytes, slots> buffers;
    std::list<Lent> lent;  ///< the most recent first
    std::shared_ptr<void> companion;
  };

  static std::shared_ptr<Entry> find(Exec const& exec) {
    // A program that makes instances without end must not keep a workspace for each.
    constexpr std::size_t most_instances = 32;
    static std::mutex mutex;
    static std::list<std::shared_ptr<Entry>> recent;

    std::scoped_lock const lock(mutex);
    if (recent.empty()) Kokkos::push_finalize_hook([] { recent.clear(); });
    std::uint32_t const instance = Kokkos::Tools::Experimental::device_id(exec);
    auto const found = std::find_if(recent.begin(), recent.end(),
                                    [&](auto const& entry) { return entry->instance == instance; });
    if (found != recent.end()) {
      recent.splice(recent.begin(), recent, found);
    } else {
      recent.push_front(std::make_shared<Entry>(instance));
    }
    if (recent.size() > most_instances) {
      Kokkos::fence();
      recent.pop_back();
    }
    return recent.front();
  }

  std::shared_ptr<Entry> entry_;
  std::unique_lock<std::recursive_mutex> lock_;
};

}  // namespace semielim::detail
