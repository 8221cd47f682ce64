#include <semielim/io/graph.hpp>

#include "program.hpp"

namespace semielim::test {
namespace {

class PublicData : public Program {
 protected:
  void SetUp() override {
    if (data_folder().empty()) GTEST_SKIP() << "SEMIELIM_DATA is not set";
  }

  static std::filesystem::path data(std::string const& name) { return absolute(data_folder() / name); }
};

TEST_F(PublicData, GraphsGiveTheirKnownStatistics) {
  auto const known = nlohmann::json::parse(std::ifstream(data("expected.json")));
  ASSERT_FALSE(known.empty());
  for (auto const& [name, expected] : known.items()) {
    SCOPED_TRACE(name);
    Arguments arguments = expected.at("flags");
    arguments.insert(arguments.begin(), {"apsp", data("graphs") / name});
    // apsp lets paths cross a network's zones, and the known values do not.
    if (name.ends_with(".tntp") && !io::read_graph(data("graphs") / name).uncrossable.empty()) continue;
    auto const result = summary(arguments);
    for (auto const* key : {"vertices", "reachable_pairs", "diameter", "mean_distance"}) {
      double const value = expected.at(key);
      EXPECT_NEAR(result.at(key), value, 1e-12 * value) << key;
    }
  }
}

TEST_F(PublicData, ACsvWithNoHeadingsAsksForItsWeight) {
  std::string const file = data("graphs/soc-sign-bitcoinalpha.csv");
  expect_refusal(run({"apsp", file}), 2, "the weight could be column 3 or column 4");
  expect_refusal(run({"apsp", file, "--weight", "3"}), 3, "negative cycle");
}

TEST_F(PublicData, MatricesSolveToFullPrecision) {
  int solved = 0;
  for (auto const& file : std::filesystem::directory_iterator(data("matrices"))) {
    std::string const name = file.path().stem();
    SCOPED_TRACE(name);
    if (name.ends_with("_b")) continue;
    Arguments arguments{"solve", file.path()};
    if (auto const b = data("matrices") / (name + "_b.mtx"); exists(b)) arguments.push_back(b);
    if (name == "gent113") {
      expect_refusal(run(arguments), 3, "singular");
      continue;
    }
    EXPECT_LT(summary(arguments).at("backward_error").get<double>(), 1e-14);
    ++solved;
  }
  EXPECT_GE(solved, 8);
}

}  // namespace
}  // namespace semielim::test
