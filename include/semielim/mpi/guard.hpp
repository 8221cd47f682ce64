#pragma once

#include <mpi.h>

#include <exception>
#include <functional>

#include <semielim/io/failure.hpp>

namespace semielim::mpi {

/// Runs `work` on every rank, and returns the exit status, which is 0 if none of them throws.
///
/// Otherwise one rank passes its exception to `report`, which prints it and chooses the status. If all ranks
/// come back from `work` within a second of that exception, they all return the status. If some do not,
/// because they wait for the rank that failed, MPI_Abort ends them with it.
int run_guarded(MPI_Comm communicator, std::function<void()> const& work,
                std::function<int(std::exception_ptr const&)> const& report = io::report_error);

}  // namespace semielim::mpi
