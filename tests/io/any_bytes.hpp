#pragma once

// What must hold for every input. The fuzzer and a seeded test share it.

#include <string>
#include <string_view>
#include <vector>

namespace semielim::test {

/// Gives the bytes to every reader. The last one picks the file's name and the options, and is not part of
/// the file. Each reader must give a valid result or a file_error; otherwise this throws.
void read_any_bytes(std::string_view bytes);

/// Small whole files, one or more for each reader.
std::vector<std::string> seed_files();

std::string gzipped(std::string_view bytes);

}  // namespace semielim::test
