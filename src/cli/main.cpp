#include <semielim/io/failure.hpp>

#include "apsp.hpp"
#include "program.hpp"

void semielim::cli::run_apsp(ApspRequest const& request) {
  Device const device(request.placement);
  answer_apsp(request, device,
              [&](graph<> const& given, path_options const& options, selection const& chosen,
                  Destination& to) { return find_distances(device, given, options, chosen, to.visitor()); });
}

int main(int argc, char** argv) {
  namespace cli = semielim::cli;
  try {
    return cli::run_program(cli::Subcommands::all, argc, argv);
  } catch (...) {
    return semielim::io::report_error(std::current_exception());
  }
}
