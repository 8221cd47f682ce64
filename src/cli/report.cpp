#include "report.hpp"

#include <algorithm>
#include <cstdio>
#include <utility>

#include <fmt/format.h>

namespace semielim::cli {

Report::Report(Output output, std::initializer_list<std::string> inputs, io::TableForm form)
    : output_(std::move(output)) {
  if (std::ranges::count(inputs, "-") > 1) throw usage_error("only one file can come from standard input");
  if (!wants_table()) return;
  for (auto const& input : inputs) {
    for (auto const& written : io::files_written_for(output_.file)) {
      std::error_code absent;
      if (equivalent(written, input == "-" ? "/dev/stdin" : input, absent)) {
        throw io::file_error(io::input_name(input),
                             "the result would replace this input (give -o another name)");
      }
    }
  }
  io::check_writable(output_.file, form);
}

void Report::add_line(std::string_view label, std::string_view text) {
  lines_ += fmt::format("{:17}{}\n", label, text);
}

void Report::add_reading(std::string const& file, io::Graph const& graph) {
  std::string const headings =
      graph.heading_line == 0 ? "" : fmt::format(", with headings on line {}", graph.heading_line);
  add_line("file", fmt::format("{}: {}{}", file, graph.format, headings));
  for (auto const& remark : graph.remarks) add_line("note", remark);
  if (!graph.ends.empty()) add_line("arcs go", graph.ends);
  add_line("direction", graph.directed ? "directed (--undirected lets each arc go both ways)"
                                       : "undirected (each edge counts as two arcs)");
  add_line("weights", graph.weights);
  add_line("vertices", std::to_string(graph.vertices));
  add_keys({{"format", graph.format},
            {"notes", graph.remarks},
            {"directed", graph.directed},
            {"weights", graph.weights},
            {"vertices", graph.vertices}});
  if (!graph.ends.empty()) add_keys({{"ends", graph.ends}});
}

void Report::add_run(std::string const& device, double seconds) {
  std::string const each =
      this_process.in_all > 1 ? fmt::format("{} ranks, each with ", this_process.in_all) : "";
  add_line("ran on", fmt::format("{}{}, in {:.3g} s", each, device, seconds));
  if (this_process.in_all > 1) add_keys({{"ranks", this_process.in_all}});
  add_keys({{"device", device}, {"seconds", seconds}});
}

void Report::add_written(io::WrittenTable const& written) {
  add_line("written to", output_.file);
  json_["output"] = output_.file;
  auto const mention = [&](char const* label, char const* key, std::string const& text) {
    if (text.empty()) return;
    add_line(label, text);
    json_[key] = text;
  };
  mention("vertices in", "output_vertices", written.row_names);
  mention("columns in", "output_columns", written.column_names);
  mention("colours", "output_colours", written.legend);
}

void Report::print() const {
  if (!this_process.speaks) return;
  // JSON is UTF-8, and names come as bytes.
  auto const on_bad_bytes = nlohmann::ordered_json::error_handler_t::replace;
  std::fputs((output_.json ? json_.dump(2, ' ', false, on_bad_bytes) + "\n" : lines_).c_str(), stdout);
}

}  // namespace semielim::cli
