#pragma once

#include <chrono>
#include <initializer_list>
#include <string>
#include <string_view>

#include <nlohmann/json.hpp>
#include <semielim/io/table.hpp>

#include "commands.hpp"

namespace semielim::cli {

/// A result as lines for a person and as JSON. `output` says which is printed, and where the table goes.
class Report {
 public:
  /// Refuses at once an output file that cannot be written, or that is one of the inputs.
  Report(Output output, std::initializer_list<std::string> inputs);

  void add_line(std::string_view label, std::string_view text);
  void add_keys(nlohmann::ordered_json const& keys) { json_.update(keys); }
  void add_run(std::string const& device, double seconds);

  [[nodiscard]] bool wants_table() const { return !output_.file.empty(); }
  void write(io::Table const& table);

  void print() const;

 private:
  Output output_;
  std::string lines_;
  nlohmann::ordered_json json_ = nlohmann::ordered_json::object();
};

class Stopwatch {
 public:
  [[nodiscard]] double seconds() const {
    return std::chrono::duration<double>(Clock::now() - start_).count();
  }

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point start_ = Clock::now();
};

}  // namespace semielim::cli
