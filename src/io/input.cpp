#include "input.hpp"

#include <cerrno>
#include <cstdio>
#include <fstream>
#include <iostream>
#include <system_error>

namespace semielim::io {

void with_input(std::filesystem::path const& file,
                std::function<void(std::istream&, std::string const&)> const& read) {
  if (file == "-") {
    read(std::cin, input_name(file));
    // std::cin takes a failure for the end.
    if (std::ferror(stdin) != 0) throw file_error(input_name(file), "reading failed");
    return;
  }
  std::error_code ignored;
  if (is_directory(file, ignored)) throw file_error(file.string(), "this is a folder, not a file");
  std::ifstream stream(file, std::ios::binary);
  if (!stream) throw file_error(file.string(), "cannot be opened: " + std::generic_category().message(errno));
  read(stream, file.string());
}

}  // namespace semielim::io
