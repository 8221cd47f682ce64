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

/// `left` is NaN if it is not known yet.
std::string bar(std::string const& label, double fraction, double elapsed, double left) {
  constexpr std::size_t length = 24;
  return fmt::format("{} [{:.<{}}] {:3.0f}%  {} so far{}", label,
                     std::string(static_cast<std::size_t>(fraction * length), '#'), length,
                     std::floor(100 * fraction), as_clock(elapsed),
                     std::isnan(left) ? "" : ", about " + as_clock(std::ceil(left)) + " left");
}

}  // namespace

Progress::Progress(std::string label, double estimate)
    : label_(std::move(label)), stage_(label_), estimate_(estimate) {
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

void Progress::expect(std::string stage, double estimate) {
  std::scoped_lock const lock(mutex_);
  stage_ = std::move(stage);
  estimate_ = estimate;
  stage_began_ = stopwatch_.seconds();
}

void Progress::update(std::size_t done, std::size_t total) {
  if (done == 0 || total == 0) return;
  double const fraction = std::min(static_cast<double>(done) / static_cast<double>(total), 1.0);
  if (first_fraction_ == 0) {
    first_seconds_ = stopwatch_.seconds();
    first_fraction_ = fraction;
  }
  fraction_.store(fraction, std::memory_order_release);
}

std::string Progress::line() const {
  double const reported = fraction_;
  double const elapsed = stopwatch_.seconds();
  if (reported > first_fraction_) {
    return bar(label_, reported, elapsed,
               (elapsed - first_seconds_) * (1 - reported) / (reported - first_fraction_));
  }
  if (reported > 0) return bar(label_, reported, elapsed, estimate_ > 0 ? NAN : elapsed / reported - elapsed);
  double const spent = elapsed - stage_began_;
  if (spent < estimate_) return bar(stage_, spent / estimate_, elapsed, estimate_ - spent);
  return fmt::format("{}  {} so far{}", stage_, as_clock(elapsed),
                     estimate_ > 0 ? ", which is longer than estimated" : "");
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
  // A trial is mostly latency if it is short, or if it took little longer than the one of half its size.
  constexpr double long_enough = 0.1;
  if (!is_on_terminal() || n / 4 < smallest) return 0;
  double previous = INFINITY;
  for (std::size_t size = smallest;; size = std::min(2 * size, n / 4)) {
    Stopwatch const stopwatch;
    trial(size);
    double const seconds = stopwatch.seconds();
    bool const is_cubic = seconds >= long_enough && seconds >= 5 * previous;
    previous = seconds;
    if (is_cubic || size == n / 4)
      return seconds * std::pow(static_cast<double>(n) / static_cast<double>(size), 3);
  }
}

}  // namespace semielim::cli
