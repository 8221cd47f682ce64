#include "report.hpp"

#include <cstdio>
#include <utility>

#include <fmt/format.h>

namespace semielim::cli {

Report::Report(Output output, std::initializer_list<std::string> inputs) : output_(std::move(output)) {
  if (!wants_table()) return;
  for (auto const& input : inputs) {
    for (auto const& written : {std::filesystem::path(output_.file), io::names_file(output_.file)}) {
      std::error_code absent;
      if (equivalent(written, input, absent)) {
        throw io::file_error(input, "the result would replace this input (give -o another name)");
      }
    }
  }
  io::check_writable(output_.file);
}

void Report::add_line(std::string_view label, std::string_view text) {
  lines_ += fmt::format("{:17}{}\n", label, text);
}

void Report::add_run(std::string const& device, double seconds) {
  add_line("ran on", fmt::format("{}, in {:.3g} s", device, seconds));
  add_keys({{"device", device}, {"seconds", seconds}});
}

void Report::write(io::Table const& table) {
  if (!wants_table()) return;
  bool const has_names = io::write_table(output_.file, table);
  std::string const names = io::names_file(output_.file).string();
  add_line("written to", output_.file + (has_names ? ", with the vertices in " + names : ""));
  json_["output"] = output_.file;
  if (has_names) json_["output_vertices"] = names;
}

void Report::print() const {
  // JSON is UTF-8, and names come as bytes.
  auto const on_bad_bytes = nlohmann::ordered_json::error_handler_t::replace;
  std::fputs((output_.json ? json_.dump(2, ' ', false, on_bad_bytes) + "\n" : lines_).c_str(), stdout);
}

}  // namespace semielim::cli
