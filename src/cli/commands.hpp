#pragma once

#include <string>

#include <semielim/io/graph.hpp>
#include <semielim/paths/measures.hpp>

#include "device/device.hpp"

namespace semielim::cli {

/// One of the processes of a program that runs on several.
struct Process {
  bool speaks = true;  ///< It alone prints the result, and writes any file that they do not write together.
  int on_this_machine = 1;
  int in_all = 1;
};

inline Process this_process;

/// What every subcommand is told about its result.
struct Output {
  bool json = false;
  std::string file;
  /// A matrix between vertices is written as from,to,value rows.
  bool pairs = false;
};

/// What every subcommand on a graph is told.
struct GraphRequest {
  std::string graph;
  io::GraphOptions reading;
  Goal goal = Goal::shortest;
  Method method = Method::automatic;
  Placement placement;
  Output output;
};

struct ApspRequest : GraphRequest {
  /// Files that list vertices, if not all of them are wanted.
  std::string sources;
  std::string targets;
  bool predecessors = false;
};

struct PathRequest : GraphRequest {
  std::string from;
  std::string to;
};

struct CentralityRequest : GraphRequest {
  Measure measure = Measure::closeness;
  bool raw = false;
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
// with no answer throws no_answer. Each program has its own run_apsp and run_solve.
void run_apsp(ApspRequest const& request);
void run_path(PathRequest const& request);
void run_centrality(CentralityRequest const& request);
void run_solve(SolveRequest const& request);
void run_info(InfoRequest const& request);

}  // namespace semielim::cli
