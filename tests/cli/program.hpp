#pragma once

#include <complex>
#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "io/files.hpp"

namespace semielim::test {

using testing::HasSubstr;
using testing::StartsWith;
using Arguments = std::vector<std::string>;

struct Outcome {
  int status;
  std::string out;
  std::string err;
};

/// Runs the program in a scratch folder. It is found through SEMIELIM_PROGRAM, or else beside this executable
/// or in
/// ../bin, so the two can be copied to another machine.
class Program : public testing::Test, protected Scratch {
 protected:
  /// `setup` is shell code that runs first. `launcher` goes before the name of the program, and `suffix`
  /// after it.
  Outcome run(Arguments const& arguments, std::string const& setup = "", std::string const& launcher = "",
              std::string const& suffix = "") const;

  /// What --json prints, from a run that must succeed with nothing on stderr.
  nlohmann::json summary(Arguments arguments) const;

  /// The entries of a Matrix Market array, column by column.
  std::vector<std::complex<double>> entries_of(std::string const& name) const;

  /// Expects this status, nothing on stdout, and a message that holds `part`.
  static void expect_refusal(Outcome const& outcome, int status, std::string const& part);
};

}  // namespace semielim::test
