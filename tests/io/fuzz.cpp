// fuzz-readers FOLDER [libFuzzer's options]: fuzzes every reader. The seeds are written to FOLDER first.

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <fstream>

#include "any_bytes.hpp"

extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
  if (*argc < 2 || !std::filesystem::is_directory((*argv)[1])) return 0;
  for (int count = 0; auto const& seed : semielim::test::seed_files()) {
    std::ofstream(std::filesystem::path((*argv)[1]) / ("seed-" + std::to_string(count++)), std::ios::binary)
        << seed << '\0';
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(std::uint8_t const* bytes, std::size_t size) {
  semielim::test::read_any_bytes({reinterpret_cast<char const*>(bytes), size});
  return 0;
}
