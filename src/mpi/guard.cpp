#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <thread>

#include <semielim/mpi/channel.hpp>
#include <semielim/mpi/guard.hpp>

namespace semielim::mpi {
namespace {

using namespace std::chrono_literals;
using detail::distributed::check;
using Report = std::function<int(std::exception_ptr const&)>;

constexpr auto patience = 1s;

/// Sleeps between tests, so that ranks which still work keep the processors.
template <class Condition>
bool holds_within(std::chrono::seconds limit, Condition const& condition) {
  auto const end = std::chrono::steady_clock::now() + limit;
  while (!condition()) {
    if (std::chrono::steady_clock::now() > end) return false;
    std::this_thread::sleep_for(500us);
  }
  return true;
}

int status_from(Report const& report, std::exception_ptr const& error) {
  int status = io::failed;
  try {
    status = report(error);
  } catch (...) {
    io::report_error(std::current_exception());
  }
  std::fflush(nullptr);
  return status;
}

/// Whether a rank below `limit` has claimed the right to report. Probing also keeps this rank's
/// own claims moving.
bool is_claimed(MPI_Comm communicator, int limit) {
  for (int rank = 0; rank < limit; ++rank) {
    int claimed = 0;
    MPI_Iprobe(rank, 0, communicator, &claimed, MPI_STATUS_IGNORE);
    if (claimed != 0) return true;
  }
  return false;
}

/// For a rank that failed while others are stuck, and so can answer nothing. It claims the right to report
/// unless another has, and the lowest of the claims that cross wins.
[[noreturn]] void abort_all(MPI_Comm communicator, int rank, int size, Report const& report,
                            std::exception_ptr const& error) {
  bool reports = !is_claimed(communicator, size);
  for (int other = 0; reports && other < size; ++other) {
    if (other == rank) continue;
    MPI_Request claim = MPI_REQUEST_NULL;
    MPI_Isend(nullptr, 0, MPI_BYTE, other, 0, communicator, &claim);
    MPI_Request_free(&claim);
  }
  reports = reports && !holds_within(patience, [&] { return is_claimed(communicator, rank + 1); });
  // The winner ends this rank long before it wakes.
  if (!reports) std::this_thread::sleep_for(30 * patience);
  int const status = status_from(report, error);
  MPI_Abort(communicator, status);
  std::_Exit(status);
}

}  // namespace

int run_guarded(MPI_Comm communicator, std::function<void()> const& work, Report const& report) {
  traffic uncounted;
  detail::distributed::Channel const own(communicator, 0, 0, uncounted);
  std::exception_ptr error;
  try {
    work();
  } catch (...) {
    error = std::current_exception();
  }

  int first_failed = error ? own.rank() : own.size();
  MPI_Request request = MPI_REQUEST_NULL;
  check(MPI_Iallreduce(MPI_IN_PLACE, &first_failed, 1, MPI_INT, MPI_MIN, own.communicator(), &request));
  detail::distributed::Request meeting(request, nullptr);
  while (!holds_within(patience, [&] { return meeting.test(); })) {
    if (error) abort_all(own.communicator(), own.rank(), own.size(), report, error);
  }
  if (first_failed == own.size()) return 0;

  // A rank that has just lost patience never comes here, and then its report must be the only one.
  check(MPI_Barrier(own.communicator()));
  int status = own.rank() == first_failed ? status_from(report, error) : 0;
  check(MPI_Bcast(&status, 1, MPI_INT, first_failed, own.communicator()));
  return status;
}

}  // namespace semielim::mpi
