#include <algorithm>
#include <array>
#include <limits>
#include <stdexcept>
#include <utility>

#include <semielim/mpi/channel.hpp>

namespace semielim::detail::distributed {
namespace {

constexpr int tag = 0;

/// A count and a type that cover any number of bytes in one message, although MPI counts in int.
class Extent {
 public:
  explicit Extent(std::size_t size) {
    if (size <= std::numeric_limits<int>::max()) {
      count = static_cast<int>(size);
      return;
    }
    constexpr std::size_t chunk = 1 << 30;
    std::array<MPI_Datatype, 2> types{MPI_DATATYPE_NULL, MPI_BYTE};
    std::array const counts{static_cast<int>(size / chunk), static_cast<int>(size % chunk)};
    std::array const offsets{MPI_Aint{0}, static_cast<MPI_Aint>(size - size % chunk)};
    check(MPI_Type_contiguous(chunk, MPI_BYTE, types.data()));
    check(MPI_Type_create_struct(2, counts.data(), offsets.data(), types.data(), &type));
    check(MPI_Type_commit(&type));
    check(MPI_Type_free(types.data()));
  }
  Extent(Extent const&) = delete;
  Extent& operator=(Extent const&) = delete;

  /// A message under way keeps its type.
  ~Extent() {
    if (type != MPI_BYTE) MPI_Type_free(&type);
  }

  int count = 1;
  MPI_Datatype type = MPI_BYTE;
};

/// One rank's place in a binomial tree.
struct Tree {
  Tree(Channel const& channel, int root) {
    int const size = channel.size();
    int const place = (channel.rank() - root + size) % size;
    if (place > 0) parent = ((place & (place - 1)) + root) % size;
    for (int step = 1; (place & step) == 0 && place + step < size; step *= 2) {
      children.push_back((place + step + root) % size);
    }
  }

  int parent = -1;
  std::vector<int> children;  ///< the smallest subtree first
};

/// Past the end of main() too, since Kokkos cannot free anything then.
void keep_for_good(std::shared_ptr<void> memory) {
  static auto* const kept = new std::vector<std::shared_ptr<void>>;
  kept->push_back(std::move(memory));
}

}  // namespace

std::string error_text(int code) {
  std::array<char, MPI_MAX_ERROR_STRING> text{};
  int length = 0;
  MPI_Error_string(code, text.data(), &length);
  return {text.data(), static_cast<std::size_t>(length)};
}

void check(int code) {
  if (code != MPI_SUCCESS) throw std::runtime_error("semielim::mpi: " + error_text(code));
}

Request::Request(MPI_Request request, std::shared_ptr<void> owner)
    : request_(request), owner_(std::move(owner)) {}

Request::Request(Request&& other) noexcept { *this = std::move(other); }

Request& Request::operator=(Request&& other) noexcept {
  std::swap(request_, other.request_);
  std::swap(owner_, other.owner_);
  return *this;
}

Request::~Request() {
  if (request_ == MPI_REQUEST_NULL) return;
  // Waiting could hang, and another rank may still use the memory.
  keep_for_good(std::move(owner_));
  MPI_Request_free(&request_);
}

bool Request::test() {
  int done = 0;
  check(MPI_Test(&request_, &done, MPI_STATUS_IGNORE));
  if (done != 0) owner_.reset();
  return done != 0;
}

void Request::wait() {
  check(MPI_Wait(&request_, MPI_STATUS_IGNORE));
  owner_.reset();
}

Channel::Channel(MPI_Comm parent, int colour, int key, mpi::traffic& counts) : counts_(counts) {
  check(MPI_Comm_split(parent, colour, key, &communicator_));
  check(MPI_Comm_set_errhandler(communicator_, MPI_ERRORS_RETURN));
  check(MPI_Comm_rank(communicator_, &rank_));
  check(MPI_Comm_size(communicator_, &size_));
}

Channel::~Channel() {
  int finalized = 0;
  MPI_Finalized(&finalized);
  // This is collective only in name, so a rank that fails alone does not wait here.
  if (finalized == 0) MPI_Comm_free(&communicator_);
}

Request Channel::send(int to, Bytes const& bytes) const {
  if (bytes.size == 0) return {};
  Extent const extent(bytes.size);
  MPI_Request request = MPI_REQUEST_NULL;
  check(MPI_Isend(bytes.data, extent.count, extent.type, to, tag, communicator_, &request));
  ++counts_.messages_sent;
  counts_.bytes_sent += static_cast<std::int64_t>(bytes.size);
  return {request, bytes.owner};
}

Request Channel::receive(int from, Bytes const& bytes) const {
  if (bytes.size == 0) return {};
  Extent const extent(bytes.size);
  MPI_Request request = MPI_REQUEST_NULL;
  check(MPI_Irecv(bytes.data, extent.count, extent.type, from, tag, communicator_, &request));
  ++counts_.messages_received;
  counts_.bytes_received += static_cast<std::int64_t>(bytes.size);
  return {request, bytes.owner};
}

void Channel::broadcast(int root, Bytes const& bytes) const { Broadcast(*this, root, bytes).finish(); }

void Channel::reduce(int root, Bytes const& bytes, Join const& join) const {
  if (bytes.size == 0) return;
  Tree const tree(*this, root);
  struct alignas(64) Line {
    std::array<std::byte, 64> bytes;
  };
  std::vector<Line> theirs(tree.children.empty() ? 0 : bytes.size / sizeof(Line) + 1);
  for (int const child : tree.children) {
    receive(child, {theirs.data(), bytes.size}).wait();
    join(bytes.data, theirs.data());
  }
  if (tree.parent >= 0) send(tree.parent, bytes).wait();
}

void Channel::all_reduce(Bytes const& bytes, Join const& join) const {
  reduce(0, bytes, join);
  broadcast(0, bytes);
}

std::string Channel::first_complaint(std::string complaint) const {
  using Claim = std::array<int, 2>;  // A rank, and the length of its complaint.
  Claim first{complaint.empty() ? size_ : rank_, static_cast<int>(complaint.size())};
  all_reduce(bytes_of(&first, 1), entry_by_entry<Claim>(1, [](Claim a, Claim b) { return std::min(a, b); }));
  if (first[0] == size_) return {};
  complaint.resize(first[1]);
  broadcast(first[0], bytes_of(complaint.data(), complaint.size()));
  return complaint;
}

Broadcast::Broadcast(Channel const& channel, int root, Bytes bytes)
    : channel_(&channel), bytes_(std::move(bytes)) {
  Tree tree(channel, root);
  children_ = std::move(tree.children);
  if (tree.parent >= 0) {
    arrival_ = channel.receive(tree.parent, bytes_);
  } else {
    pass_on();
  }
}

void Broadcast::pass_on() {
  for (; !children_.empty(); children_.pop_back()) {
    departures_.push_back(channel_->send(children_.back(), bytes_));
  }
}

void Broadcast::poll() {
  if (!arrival_.test()) return;
  pass_on();
  for (Request& departure : departures_) departure.test();
}

void Broadcast::wait() {
  arrival_.wait();
  pass_on();
  // The others need it now too. Where a message moves only while its sender calls MPI, they would otherwise
  // stand idle during this rank's product.
  for (Request& departure : departures_) departure.wait();
}

void Broadcast::finish() {
  wait();
  bytes_ = {};
}

}  // namespace semielim::detail::distributed
