#include "cli/progress.hpp"

#include <pty.h>
#include <unistd.h>

#include <array>

#include <gmock/gmock.h>

namespace semielim::test {
namespace {

using cli::Progress;
using testing::MatchesRegex;

/// Puts a terminal, or a pipe, in the place of stderr.
class Stderr {
 public:
  explicit Stderr(bool is_terminal) {
    EXPECT_EQ(is_terminal ? openpty(ends_.data(), &ends_[1], nullptr, nullptr, nullptr) : pipe(ends_.data()),
              0);
    dup2(ends_[1], STDERR_FILENO);
  }
  Stderr(Stderr const&) = delete;
  Stderr& operator=(Stderr const&) = delete;
  ~Stderr() {
    dup2(saved_, STDERR_FILENO);
    for (int const descriptor : {saved_, ends_[0], ends_[1]}) close(descriptor);
  }

  /// Waits for more text until it holds `part`.
  std::string const& until(std::string const& part) {
    for (char c = 0; !text_.contains(part) && read(ends_[0], &c, 1) == 1;) text_ += c;
    return text_;
  }

 private:
  int saved_ = dup(STDERR_FILENO);
  std::array<int, 2> ends_{};
  std::string text_;
};

TEST(Progress, ATerminalGetsABarWithTheTimeLeftAndThenACleanLine) {
  Stderr terminal(true);
  {
    Progress progress("writing");
    progress.update(1, 4);
    EXPECT_THAT(terminal.until("left"),
                MatchesRegex(".*writing \\[#{6}\\.{18}\\]  25%  [0-9:]+ so far, about [0-9:]+ left"));
  }
  EXPECT_THAT(terminal.until(std::string(40, ' ') + '\r'), MatchesRegex(".*\r +\r"));
}

TEST(Progress, OneLongCallShowsItsEstimate) {
  Stderr terminal(true);
  Progress const progress("closure", 100000);
  EXPECT_THAT(terminal.until("left"), MatchesRegex(".*closure .* about 27:4[0-9:]+ left"));
}

TEST(Progress, AStageWithAnEstimateGivesWayToTheCountedWork) {
  Stderr terminal(true);
  Progress progress("paths");
  progress.expect("closure", 100000);
  EXPECT_THAT(terminal.until("left"), MatchesRegex(".*closure .* about 27:4[0-9:]+ left"));
  progress.update(1, 4);
  progress.update(2, 4);
  EXPECT_THAT(terminal.until("50%"), MatchesRegex(".*paths \\[#{12}\\.{12}\\]  50%"));
}

TEST(Progress, APipeGetsNothingAndCostsNoTrial) {
  Stderr pipe(false);
  {
    Progress const progress("closure",
                            Progress::estimate_cubic(100000, [](std::size_t /*n*/) { ADD_FAILURE(); }));
    std::this_thread::sleep_for(std::chrono::milliseconds(700));
  }
  std::fputs("end", stderr);
  EXPECT_EQ(pipe.until("end"), "end");
}

}  // namespace
}  // namespace semielim::test
