#pragma once

#include <utility>

#include <semielim/mpi/buffer.hpp>

namespace semielim::detail::distributed {

/// A part of a matrix on its way from one rank to the others of a channel.
template <class Exec, class T>
class Shipment {
 public:
  explicit Shipment(Exec const& exec) : buffer(exec) {}

  /// The root calls fill(buffer) to write device() and the trailer.
  template <class Fill>
  void start(Channel const& channel, int root, Index rows, Index columns, std::size_t trailer,
             Fill const& fill) {
    finish();
    buffer.reshape(rows, columns, trailer);
    arrives_ = channel.rank() != root;
    if (!arrives_) fill(buffer);
    if (!arrives_ && channel.size() > 1) buffer.download();
    broadcast_ = Broadcast(channel, root, buffer.bytes());
  }

  void poll() { broadcast_.poll(); }
  void finish() { broadcast_.finish(); }

  MatrixRef<T> wait() {
    broadcast_.wait();
    if (std::exchange(arrives_, false)) buffer.upload();
    return buffer.device();
  }

  Buffer<Exec, T> buffer;

 private:
  Broadcast broadcast_;
  bool arrives_ = false;
};

}  // namespace semielim::detail::distributed
