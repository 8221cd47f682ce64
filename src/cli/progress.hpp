#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <functional>
#include <mutex>
#include <string>
#include <thread>

namespace semielim::cli {

class Stopwatch {
 public:
  [[nodiscard]] double seconds() const {
    return std::chrono::duration<double>(Clock::now() - start_).count();
  }

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point start_ = Clock::now();
};

/// While it lives, a line on stderr shows how far some work has got, if stderr is a terminal. The line comes
/// only once the work has taken a moment, and is wiped at the end.
class Progress {
 public:
  /// For work that calls update(), or for one long call, which is expected to take `estimate` seconds. With
  /// neither, the line shows the time so far.
  explicit Progress(std::string label, double estimate = 0);
  Progress(Progress const&) = delete;
  Progress& operator=(Progress const&) = delete;
  ~Progress();

  /// One long call starts now, under another label. The work that calls update() follows it.
  void expect(std::string stage, double estimate);

  /// Cheap, and safe from any thread.
  void update(std::size_t done, std::size_t total);

  /// The estimate for work that grows as n³, from timing `trial` at sizes up to n / 4. It is 0, at no cost,
  /// if nothing would be shown or n is small.
  static double estimate_cubic(std::size_t n, std::function<void(std::size_t)> const& trial);

 private:
  [[nodiscard]] std::string line() const;
  void draw_until_done();

  std::string label_;
  std::string stage_;
  double estimate_;
  Stopwatch stopwatch_;
  double stage_began_ = 0;
  std::atomic<double> fraction_ = 0;
  // The first report. The pace is taken from there on, since a long preparation may have come before it.
  std::atomic<double> first_fraction_ = 0;
  std::atomic<double> first_seconds_ = 0;
  std::mutex mutex_;
  std::condition_variable wake_;
  bool is_done_ = false;
  std::thread painter_;
};

}  // namespace semielim::cli
