#include <semielim/io/failure.hpp>

#include "apsp.hpp"
#include "device/lone_finder.hpp"
#include "program.hpp"

void semielim::cli::run_apsp(ApspRequest const& request) {
  Device const device(request.placement);
  answer_apsp(request, device, lone_finder);
}

int main(int argc, char** argv) {
  namespace cli = semielim::cli;
  try {
    return cli::run_program(cli::Subcommands::all, argc, argv);
  } catch (...) {
    return semielim::io::report_error(std::current_exception());
  }
}
