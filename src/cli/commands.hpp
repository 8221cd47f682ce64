#pragma once

#include <string>

#include <semielim/io/graph.hpp>

namespace semielim::cli {

/// What every subcommand is told about its result.
struct Output {
  bool json = false;
  std::string file;
};

struct ApspRequest {
  std::string graph;
  io::GraphOptions reading;
  Output output;
};

struct SolveRequest {
  std::string matrix;
  std::string right_hand_side;
  Output output;
};

// Each prints its result. Bad input throws io::file_error or io::memory_error, and a problem with no answer
// throws no_answer.
void run_apsp(ApspRequest request);
void run_solve(SolveRequest const& request);

}  // namespace semielim::cli
