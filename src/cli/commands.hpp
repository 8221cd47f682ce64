#pragma once

#include <string>

#include <semielim/io/graph.hpp>

#include "device/device.hpp"

namespace semielim::cli {

/// What every subcommand is told about its result.
struct Output {
  bool json = false;
  std::string file;
  /// A matrix between vertices is written as from,to,value rows.
  bool pairs = false;
};

struct ApspRequest {
  std::string graph;
  io::GraphOptions reading;
  Placement placement;
  Output output;
};

struct SolveRequest {
  std::string matrix;
  std::string right_hand_side;
  Placement placement;
  Output output;
};

struct InfoRequest {
  Placement placement;
  Output output;
};

// Each prints its result. Bad input throws io::file_error, io::memory_error or usage_error, and a problem
// with no answer throws no_answer.
void run_apsp(ApspRequest request);
void run_solve(SolveRequest const& request);
void run_info(InfoRequest const& request);

}  // namespace semielim::cli
