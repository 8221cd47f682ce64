#pragma once

// What all readers do before and around their own work.

#include <filesystem>
#include <functional>
#include <iosfwd>
#include <stdexcept>
#include <string>

#include <semielim/io/error.hpp>

#include "lines.hpp"

namespace semielim::io {

/// Calls read(stream, name) on a file, or on standard input for `-`.
void with_input(std::filesystem::path const& file,
                std::function<void(std::istream&, std::string const&)> const& read);

/// Calls `read`, and makes a file_error at the current line, if there are lines, of a memory_error or a
/// std::invalid_argument.
template <class Read>
auto locating_faults(Source const& source, Lines const* lines, Read read) {
  auto const fail = [&](std::exception const& error) {
    if (lines != nullptr) lines->fail(error.what());
    return file_error(source.name(), error.what());
  };
  try {
    return read();
  } catch (memory_error const& error) {
    throw fail(error);
  } catch (std::invalid_argument const& error) {
    throw fail(error);
  }
}

}  // namespace semielim::io
