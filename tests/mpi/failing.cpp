// A program in which ranks fail in the way that its argument names. guard.sh checks how it ends.

#include <chrono>
#include <string>
#include <thread>

#include <semielim/core/errors.hpp>
#include <semielim/mpi/guard.hpp>
#include <semielim/mpi/shared_file.hpp>

namespace {

void fail(std::string const& how, std::string const& folder) {
  using namespace semielim;
  mpi::grid const ranks(MPI_COMM_WORLD);
  if (how == "all") throw no_answer("fault");
  if (how == "one-at-the-end" && ranks.rank() == 2) throw std::runtime_error("fault");
  if (how == "one-at-the-end") return;

  detail::distributed::OutputFile output(ranks, folder + "/result", "header", 0);
  if (how == "one") {
    // With a message under way.
    std::shared_ptr<char[]> const panel(new char[1 << 20]());
    detail::distributed::Broadcast broadcast(ranks.everyone(), 0, {panel.get(), 1 << 20, panel});
    if (ranks.rank() == 2) throw std::invalid_argument("fault");
    broadcast.finish();
  }
  if (how == "several" && ranks.rank() > 0) {
    std::this_thread::sleep_for(std::chrono::milliseconds(ranks.rank() == 1 ? 700 : 0));
    throw no_answer("fault");
  }
  output.commit();
}

}  // namespace

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  int const status = semielim::mpi::run_guarded(MPI_COMM_WORLD, [&] { fail(argv[1], argv[2]); });
  MPI_Finalize();
  return status;
}
