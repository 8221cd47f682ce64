#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json.hpp>
#include <semielim/io/table.hpp>

#include "commands.hpp"
#include "progress.hpp"

namespace semielim::cli {

/// A result as lines for a person and as JSON. `output` says which is printed, and where the table goes.
class Report {
 public:
  /// Refuses at once an output file that cannot be written, or that is one of the inputs.
  Report(Output output, std::initializer_list<std::string> inputs,
         io::TableForm form = io::TableForm::numbers);

  void add_line(std::string_view label, std::string_view text);
  void add_keys(nlohmann::ordered_json const& keys) { json_.update(keys); }
  /// Says how a graph was read, and how many vertices it has.
  void add_reading(std::string const& file, io::Graph const& graph);
  void add_run(std::string const& device, double seconds);

  [[nodiscard]] bool wants_table() const { return !output_.file.empty(); }
  /// For a result that comes in blocks of rows. Only if wants_table().
  [[nodiscard]] io::TableWriter open(io::Table const& table) const { return {output_.file, table}; }
  void commit(io::TableWriter& writer) { add_written(writer.commit()); }
  void add_written(io::WrittenTable const& written);

  /// For a result that is at hand: fill(i, row) gives row i as a span of T. Does nothing unless
  /// wants_table().
  template <class T, class Fill>
  void write_rows(io::Table const& table, Fill const& fill) {
    if (!wants_table() || !this_process.speaks) return;
    Progress progress("writing");
    io::TableWriter writer = open(table);
    std::vector<T> row(table.columns);
    for (std::size_t i = 0; i < table.rows; ++i) {
      fill(i, std::span(row));
      writer.append(row);
      progress.update(i + 1, table.rows);
    }
    commit(writer);
  }

  void print() const;

 private:
  Output output_;
  std::string lines_;
  nlohmann::ordered_json json_ = nlohmann::ordered_json::object();
};

}  // namespace semielim::cli
