#include "program.hpp"

#include <sys/wait.h>

#include <semielim/io/matrix.hpp>

namespace semielim::test {
namespace {

std::filesystem::path program() {
  if (char const* const given = std::getenv("SEMIELIM_PROGRAM")) return std::filesystem::absolute(given);
  auto const folder = std::filesystem::read_symlink("/proc/self/exe").parent_path();
  return exists(folder / "semielim") ? folder / "semielim" : folder / "../bin/semielim";
}

std::string for_shell(std::string const& word) {
  std::string quoted = " '";
  for (char const c : word) quoted += c == '\'' ? "'\\''" : std::string(1, c);
  return quoted + "'";
}

}  // namespace

Outcome Program::run(Arguments const& arguments, std::string const& setup, std::string const& launcher,
                     std::string const& suffix) const {
  Scratch const streams;
  std::string command = "cd" + for_shell(path()) + " || exit\n" + setup + "\nexec " + launcher +
                        for_shell(program().string() + suffix);
  for (auto const& argument : arguments) command += for_shell(argument);
  command += " >" + for_shell(streams.path("out")) + " 2>" + for_shell(streams.path("err"));
  int const status = std::system(command.c_str());  // NOLINT(bugprone-command-processor)
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, streams.read("out"), streams.read("err")};
}

nlohmann::json Program::summary(Arguments arguments) const {
  arguments.emplace_back("--json");
  Outcome const outcome = run(arguments);
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.err, "");
  return nlohmann::json::parse(outcome.out);
}

std::vector<std::complex<double>> Program::entries_of(std::string const& name) const {
  std::vector<std::complex<double>> values;
  for (auto const& entry : io::read_matrix(path(name)).entries) values.push_back(entry.value);
  return values;
}

void Program::expect_refusal(Outcome const& outcome, int status, std::string const& part) {
  EXPECT_EQ(outcome.status, status) << outcome.err;
  EXPECT_EQ(outcome.out, "");
  EXPECT_THAT(outcome.err, HasSubstr(part));
}

}  // namespace semielim::test
