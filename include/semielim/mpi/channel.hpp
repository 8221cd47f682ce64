#pragma once

// Every message of the library goes through a Channel, which counts it. The collectives are binomial trees of
// point-to-point messages, so that their cost is the same under any MPI.

#include <mpi.h>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace semielim {
namespace mpi {

/// What one rank has sent and received.
struct traffic {
  std::int64_t messages_sent = 0;
  std::int64_t messages_received = 0;
  std::int64_t bytes_sent = 0;
  std::int64_t bytes_received = 0;
};

}  // namespace mpi

namespace detail::distributed {

/// The text of an MPI error code.
std::string error_text(int code);

/// Throws std::runtime_error unless `code` is MPI_SUCCESS.
void check(int code);

/// Host memory of any size. A message that is left under way by an exception keeps `owner` alive for good.
struct Bytes {
  void* data = nullptr;
  std::size_t size = 0;
  std::shared_ptr<void> owner{};
};

template <class T>
Bytes bytes_of(T* data, std::size_t count) {
  return {const_cast<std::remove_const_t<T>*>(data), count * sizeof(T)};
}

/// A message under way. The default is one that has arrived.
class Request {
 public:
  Request() = default;
  Request(MPI_Request request, std::shared_ptr<void> owner);
  Request(Request&& other) noexcept;
  Request& operator=(Request&& other) noexcept;
  ~Request();

  bool test();
  void wait();

 private:
  MPI_Request request_ = MPI_REQUEST_NULL;
  std::shared_ptr<void> owner_;
};

/// Some ranks of a grid. A message of no bytes is not sent.
class Channel {
 public:
  /// join(mine, theirs) takes into this rank's bytes those of later ranks, counted from the root.
  using Join = std::function<void(void*, void const*)>;

  /// The ranks of `parent` that give the same colour, in the order of their keys. Collective.
  Channel(MPI_Comm parent, int colour, int key, mpi::traffic& counts);
  Channel(Channel const&) = delete;
  Channel& operator=(Channel const&) = delete;
  ~Channel();

  MPI_Comm communicator() const { return communicator_; }
  int rank() const { return rank_; }
  int size() const { return size_; }

  [[nodiscard]] Request send(int to, Bytes const& bytes) const;
  [[nodiscard]] Request receive(int from, Bytes const& bytes) const;

  void broadcast(int root, Bytes const& bytes) const;
  void reduce(int root, Bytes const& bytes, Join const& join) const;

  /// Every rank ends with the same bits.
  void all_reduce(Bytes const& bytes, Join const& join) const;

  /// The complaint of the lowest rank that has one, on every rank.
  std::string first_complaint(std::string complaint) const;

 private:
  MPI_Comm communicator_ = MPI_COMM_NULL;
  int rank_ = 0;
  int size_ = 1;
  mpi::traffic& counts_;
};

/// A broadcast that goes on beside other work. A rank passes it on only within poll() and wait().
class Broadcast {
 public:
  Broadcast() = default;
  Broadcast(Channel const& channel, int root, Bytes bytes);

  void poll();

  /// Until the bytes may be read, and have been passed on.
  void wait();

  /// Until they may be overwritten.
  void finish();

 private:
  void pass_on();

  Channel const* channel_ = nullptr;
  Bytes bytes_;
  Request arrival_;
  std::vector<int> children_;  ///< that have not been sent to yet
  std::vector<Request> departures_;
};

/// A Join that applies join(a, b) to each of `count` pairs of values.
template <class T, class Function>
Channel::Join entry_by_entry(std::size_t count, Function join) {
  return [count, join](void* mine, void const* theirs) {
    T* const a = static_cast<T*>(mine);
    for (std::size_t i = 0; i < count; ++i) a[i] = join(a[i], static_cast<T const*>(theirs)[i]);
  };
}

}  // namespace detail::distributed
}  // namespace semielim
