#include "progress.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdio>

#include <fmt/format.h>

namespace semielim::cli {
namespace {

using namespace std::chrono_literals;

bool is_on_terminal() { return isatty(STDERR_FILENO) != 0; }

/// A line that wraps could not be drawn over.
std::size_t usable_width() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col - 1 : 79;
}

std::string as_clock(double seconds) {
  auto const whole = std::llround(seconds);
  if (whole < 3600) return fmt::format("{}:{:02}", whole / 60, whole % 60);
  return fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

}  // namespace

Progress::Progress(std::string label, double estimate) : label_(std::move(label)), estimate_(estimate) {
  if (is_on_terminal()) painter_ = std::thread([this] { draw_until_done(); });
}

Progress::~Progress() {
  if (!painter_.joinable()) return;
  {
    std::scoped_lock const lock(mutex_);
    is_done_ = true;
  }
  wake_.notify_one();
  painter_.join();
}

std::string Progress::line() const {
  constexpr std::size_t bar_length = 24;
  double const elapsed = stopwatch_.seconds();
  double const reported = fraction_.load(std::memory_order_relaxed);
  if (reported == 0 && elapsed >= estimate_) {
    return fmt::format("{}  {} so far{}", label_, as_clock(elapsed),
                       estimate_ > 0 ? ", which is longer than estimated" : "");
  }
  double const fraction = std::min(reported > 0 ? reported : elapsed / estimate_, 1.0);
  return fmt::format("{} [{:.<{}}] {:3.0f}%  {} so far, about {} left", label_,
                     std::string(static_cast<std::size_t>(fraction * bar_length), '#'), bar_length,
                     std::floor(100 * fraction), as_clock(elapsed),
                     as_clock(std::ceil(elapsed / fraction - elapsed)));
}

void Progress::draw_until_done() {
  std::size_t drawn = 0;
  std::unique_lock lock(mutex_);
  while (!wake_.wait_for(lock, drawn == 0 ? 500ms : 200ms, [&] { return is_done_; })) {
    std::string text = line();
    drawn = std::min(std::max(drawn, text.size()), usable_width());
    text.resize(drawn, ' ');
    std::fputs(('\r' + text).c_str(), stderr);
  }
  if (drawn > 0) std::fputs(('\r' + std::string(drawn, ' ') + '\r').c_str(), stderr);
}

double Progress::estimate_cubic(std::size_t n, std::function<void(std::size_t)> const& trial) {
  constexpr std::size_t smallest = 512;
  // A shorter trial is mostly latency.
  constexpr double long_enough = 0.1;
  if (!is_on_terminal() || n / 4 < smallest) return 0;
  for (std::size_t size = smallest;; size = std::min(2 * size, n / 4)) {
    Stopwatch const stopwatch;
    trial(size);
    double const seconds = stopwatch.seconds();
    if (seconds >= long_enough || size == n / 4)
      return seconds * std::pow(static_cast<double>(n) / static_cast<double>(size), 3);
  }
}

}  // namespace semielim::cli
