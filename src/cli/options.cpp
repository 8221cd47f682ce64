#include "options.hpp"

#include <algorithm>
#include <cctype>

#include "wording.hpp"

namespace semielim::cli {
namespace {

void add_json(CLI::App& command, Output& output) {
  command.add_flag("--json", output.json, "Print the summary as JSON");
}

CLI::Option* add_output(CLI::App& command, Output& output, std::string const& what) {
  add_json(command, output);
  return command
      .add_option("-o,--output", output.file,
                  "Write " + what + " to .npy, .csv or .mtx, or a heat map to .png")
      ->type_name("FILE");
}

void add_placement(CLI::App& command, Placement& placement) {
  // The most that Kokkos 3.4 takes.
  constexpr int most_threads = 512;
  command
      .add_option("--threads", placement.threads, "Threads on the host; by default OMP_NUM_THREADS, or all")
      ->type_name("N")
      ->check(CLI::Range(1, most_threads));
  command
      .add_option("--device", placement.device,
                  "Where the work runs; auto is the GPU in a build that has one")
      ->type_name("NAME")
      ->check(CLI::IsMember({"auto", "host", "gpu"}));
}

void add_graph(CLI::App& command, std::string& file, io::GraphOptions& options) {
  command
      .add_option("GRAPH", file,
                  "An edge list (CSV, TSV, SNAP, KONECT), Matrix Market, DIMACS .gr, TNTP, or a matrix as "
                  ".npy or CSV; gzipped or not; - for standard input")
      ->required()
      ->type_name("FILE");
  command.add_flag("--undirected", options.undirected, "Every arc can be crossed both ways");
  auto* const unweighted = command.add_flag("--unweighted", options.unweighted, "Every arc weighs 1");
  command.add_option("--weight", options.weight, "Column of the weights: a heading, or a position from 1")
      ->type_name("COL")
      ->excludes(unweighted);
  command.add_option("--from", options.from, "Column where the arcs start")->type_name("COL");
  command.add_option("--to", options.to, "Column where the arcs end")->type_name("COL");
  command.add_flag("--matrix", options.matrix,
                   "The table is an adjacency matrix, though it could be an edge list");
}

/// An option that takes one of the names, in any letter case and with _ for -. Only the first `listed` are
/// shown.
template <class Choice>
void add_choice(CLI::App& command, char const* option, Choice& choice, std::string const& help,
                std::vector<std::pair<std::string, Choice>> const& names, std::size_t listed) {
  std::string list;
  for (std::size_t k = 0; k < listed; ++k) list += (k == 0 ? "" : ", ") + names[k].first;
  auto const choose = [=, &choice](std::string typed) {
    std::ranges::transform(typed, typed.begin(),
                           [](unsigned char c) { return c == '_' ? '-' : std::tolower(c); });
    auto const found = std::ranges::find(names, typed, &std::pair<std::string, Choice>::first);
    if (found == names.end()) throw CLI::ValidationError(option, typed + " is not one of " + list);
    choice = found->second;
  };
  command.add_option_function<std::string>(option, choose, help + ": " + list + "; the first is the default")
      ->type_name("NAME");
}

void add_method(CLI::App& command, Method& method) {
  add_choice(command, "--method", method, "How to compute",
             {{"auto", Method::automatic},
              {"dense", Method::dense},
              {"sparse", Method::sparse},
              {"search", Method::search}},
             4);
}

void add_goal(CLI::App& command, GraphRequest& request) {
  using enum Goal;
  add_choice(command, "--semiring", request.goal, "Which paths",
             {{"shortest", shortest},
              {"widest", widest},
              {"minimax", minimax},
              {"reliable", reliable},
              {"longest", longest},
              {"reachability", reachable},
              {"count", count},
              {"min-plus", shortest},
              {"max-min", widest},
              {"min-max", minimax},
              {"max-times", reliable},
              {"max-plus", longest},
              {"or-and", reachable},
              {"plus-times", count}},
             7);
  command.add_option("--along", request.reading.along, "Column to sum along each best path, such as a toll")
      ->type_name("COL");
}

void add_apsp(CLI::App& program, ApspRequest& request) {
  auto& command = *program.add_subcommand("apsp", "Shortest distances between all pairs of vertices");
  add_graph(command, request.graph, request.reading);
  add_goal(command, request);
  add_method(command, request.method);
  command.add_option("--sources", request.sources, "Only from the vertices that this file lists")
      ->type_name("FILE");
  command.add_option("--targets", request.targets, "Only to the vertices that this file lists")
      ->type_name("FILE");
  auto* const output = add_output(command, request.output, "the distances");
  command
      .add_flag("--pairs", request.output.pairs,
                "Write the CSV as from,to,distance rows, and not as a matrix")
      ->needs(output);
  command
      .add_flag("--predecessors", request.predecessors,
                "Write the vertex before each target, by its place in the order of the vertices")
      ->needs(output);
  add_placement(command, request.placement);
  command.footer(
      "Examples:\n"
      "  semielim apsp towns.txt --undirected -o minutes.csv\n"
      "  semielim apsp tube.csv --weight time --pairs -o journeys.csv\n"
      "  semielim apsp Anaheim_net.tntp --sources zones.txt --targets zones.txt --along length -o trips.csv\n"
      "  semielim apsp pipes.csv --semiring widest -o capacities.png\n"
      "  xzcat roads.gr.xz | semielim apsp - --json");
  command.callback([&] { run_apsp(request); });
}

void add_path(CLI::App& program, PathRequest& request) {
  auto& command = *program.add_subcommand("path", "A shortest path from one vertex to another");
  add_graph(command, request.graph, request.reading);
  command.add_option("FROM", request.from, "The first vertex, by its name")->required()->type_name("NAME");
  command.add_option("TO", request.to, "The last one")->required()->type_name("NAME");
  add_goal(command, request);
  add_json(command, request.output);
  add_placement(command, request.placement);
  command.footer(
      "Examples:\n"
      "  semielim path roads.gr 1 3353\n"
      "  semielim path flights.csv LHR SYD --weight hours --along fare\n"
      "  semielim path tasks.csv start finish --semiring longest --json");
  command.callback([&] { run_path(request); });
}

void add_centrality(CLI::App& program, CentralityRequest& request) {
  auto& command =
      *program.add_subcommand("centrality", "Rank the vertices, or the edges, by the shortest paths");
  add_graph(command, request.graph, request.reading);
  std::vector<std::pair<std::string, Measure>> names;
  names.reserve(measure_names.size());
  for (char const* name : measure_names) names.emplace_back(name, static_cast<Measure>(names.size()));
  add_choice(command, "--measure", request.measure, "What to rank by", names, names.size());
  command.add_flag("--raw", request.raw, "Do not normalise a betweenness");
  add_method(command, request.method);
  add_output(command, request.output, "the values");
  add_placement(command, request.placement);
  command.footer(
      "Examples:\n"
      "  semielim centrality friends.txt --undirected\n"
      "  semielim centrality roads.gr --measure betweenness -o junctions.csv\n"
      "  semielim centrality roads.gr --measure edge-betweenness -o streets.csv");
  command.callback([&] { run_centrality(request); });
}

void add_solve(CLI::App& program, SolveRequest& request) {
  auto& command = *program.add_subcommand("solve", "Solve A x = b, and say how good x is");
  command
      .add_option(
          "MATRIX", request.matrix,
          "A: square, real or complex, as Matrix Market, .npy or CSV; gzipped or not; - for standard input")
      ->required()
      ->type_name("FILE");
  command
      .add_option("RHS", request.right_hand_side, "b, one or more columns; without it, b is A times all ones")
      ->type_name("FILE");
  add_output(command, request.output, "x");
  add_placement(command, request.placement);
  command.footer(
      "Examples:\n"
      "  semielim solve A.mtx b.mtx -o x.npy\n"
      "  semielim solve A.csv b.csv -o x.csv\n"
      "  semielim solve A.mtx.gz --threads 4 --json");
  command.callback([&] { run_solve(request); });
}

void add_info(CLI::App& program, InfoRequest& request) {
  auto& command =
      *program.add_subcommand("info", "The back ends, threads, vectors and GPU that this build uses");
  add_json(command, request.output);
  add_placement(command, request.placement);
  command.footer("Examples:\n  semielim info\n  semielim info --threads 4 --json");
  command.callback([&] { run_info(request); });
}

}  // namespace

void add_subcommands(CLI::App& program, Subcommands offered) {
  static ApspRequest apsp;
  static PathRequest path;
  static CentralityRequest centrality;
  static SolveRequest solve;
  static InfoRequest info;
  add_apsp(program, apsp);
  if (offered == Subcommands::all) {
    add_path(program, path);
    add_centrality(program, centrality);
  }
  add_solve(program, solve);
  add_info(program, info);
  if (offered == Subcommands::all) return;
  for (auto const& [name, arguments] : {std::pair("apsp", "roads.gr -o distances.npy"),
                                        {"solve", "A.npy b.npy -o x.npy"},
                                        {"info", "--json"}})
    program.get_subcommand(name)->footer(std::string("Example:\n  mpirun -n 4 semielim-mpi ") + name + " " +
                                         arguments);
}

}  // namespace semielim::cli
