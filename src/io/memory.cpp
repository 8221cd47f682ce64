#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>
#include <limits>
#include <optional>
#include <sstream>
#include <string>

#include <fmt/format.h>
#include <semielim/io/error.hpp>
#include <semielim/io/memory.hpp>

namespace semielim::io {
namespace {

namespace fs = std::filesystem;
constexpr double unlimited = std::numeric_limits<double>::infinity();
constexpr double kibibyte = 1024;

/// The number after `key` in a file of `key number` lines, or the file's only number if there is no key.
std::optional<double> read_amount(fs::path const& file, std::string_view key = {}) {
  std::ifstream stream(file);
  for (std::string line; std::getline(stream, line);) {
    double amount = 0;
    if (line.starts_with(key) && std::istringstream(line.substr(key.size())) >> amount) return amount;
  }
  return std::nullopt;
}

double room_in_machine() {
  if (auto const available = read_amount("/proc/meminfo", "MemAvailable:")) return *available * kibibyte;
  return static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));
}

double room_under(decltype(RLIMIT_AS) resource, std::string_view usage) {
  rlimit limit{};
  if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) return unlimited;
  return static_cast<double>(limit.rlim_cur) - read_amount("/proc/self/status", usage).value_or(0) * kibibyte;
}

/// A group's limit binds all groups below it. Only anonymous memory counts as used: the kernel gives up
/// cached files.
double room_in_control_groups() {
  struct Version {
    std::string_view controller, root, limit, used;
  };
  constexpr std::array versions{
      Version{"::", "/sys/fs/cgroup", "memory.max", "anon "},
      Version{":memory:", "/sys/fs/cgroup/memory", "memory.limit_in_bytes", "total_rss "}};
  double room = unlimited;
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    for (auto const& version : versions) {
      auto const at = line.find(version.controller);
      if (at == std::string::npos) continue;
      for (fs::path group = line.substr(at + version.controller.size());; group = group.parent_path()) {
        fs::path const folder = version.root / group.relative_path();
        if (auto const limit = read_amount(folder / version.limit)) {
          room = std::min(room, *limit - read_amount(folder / "memory.stat", version.used).value_or(0));
        }
        if (!group.has_relative_path()) break;
      }
    }
  }
  return room;
}

std::string in_units(double bytes) {
  constexpr std::array units{"bytes", "kB", "MB", "GB", "TB", "PB", "EB"};
  std::size_t unit = 0;
  for (; bytes >= 999.5 && unit + 1 < units.size(); ++unit) bytes /= 1000;
  return fmt::format("{:.3g} {}", bytes, units.at(unit));
}

}  // namespace

double available_memory() {
  return std::max(0.0, std::min({room_in_machine(), room_in_control_groups(),
                                 room_under(RLIMIT_AS, "VmSize:"), room_under(RLIMIT_DATA, "VmData:")}));
}

void require_memory(double bytes, std::string_view purpose, double available, std::string_view kind) {
  if (bytes <= available) return;
  throw memory_error(
      fmt::format("{} needs at least {} of {}, and {} is available (take a part of the problem, or "
                  "a machine with more)",
                  purpose, in_units(bytes), kind, in_units(available)));
}

}  // namespace semielim::io
