#include <random>

#include "reading.hpp"

namespace semielim::test {
namespace {

using namespace std::string_literals;

std::vector<std::string> const samples{
    "%%MatrixMarket matrix coordinate real general\n% note\n3 3 2\n1 2 0.5\n2 3 4\n",
    "c note\np sp 3 2\na 1 2 0.5\na 2 3 4\n",
    "% asym posweighted\n% 2 3 3\n1 2 0.5\n2 3 4\n",
    "# note\nfrom to weight\n\"1\" 2 0.5\n2 3 4\n",
};

std::string with_line_ends(std::string const& text, std::string const& end) {
  std::string changed;
  for (char const c : text) changed += c == '\n' ? end : std::string(1, c);
  return changed;
}

TEST(TextForms, EveryWayOfSavingGivesTheSameGraph) {
  for (auto const& clean : samples) {
    for (auto const& text : {clean, "\xEF\xBB\xBF" + clean, "\n" + clean, clean.substr(0, clean.size() - 1),
                             clean + "\x1A", with_line_ends(clean, "\r\n"), with_line_ends(clean, "\r"),
                             with_line_ends(clean, " \t\n\n "), with_line_ends(clean, "\xC2\xA0\n")}) {
      EXPECT_EQ(arcs_of(text), "1>2:0.5 2>3:4") << text;
    }
  }
}

TEST(TextForms, LinesAreCountedAcrossBlocks) {
  // The five paddings put a block's end at each place in a line, between CR and LF too.
  constexpr int count = 300000;
  std::string body;
  for (int line = 0; line < count; ++line) body += "1 2\r\n";
  for (std::size_t padding = 0; padding < 5; ++padding) {
    EXPECT_THAT(arcs_of(std::string(padding, ' ') + body + "3"), StartsWith("g:300001: \"3\" has 1 field"));
  }
  EXPECT_EQ(graph_from(body).arcs, std::vector(count, io::Arc{0, 1, 1}));
}

TEST(TextForms, WhatHasNoReaderIsRefusedByName) {
  EXPECT_THAT(arcs_of("\x1F\x8B\x08"), HasSubstr("gzip"));
  EXPECT_THAT(arcs_of("\x93NUMPY\x01"), HasSubstr("NumPy"));
  EXPECT_THAT(arcs_of("\xFF\xFE\x31\0"s), HasSubstr("UTF-16"));
  EXPECT_THAT(arcs_of("<NUMBER OF ZONES> 24\n"), HasSubstr("TNTP"));
  EXPECT_THAT(arcs_of("*Vertices 2\n1 a\n2 b\n"), HasSubstr("Pajek"));
  EXPECT_THAT(arcs_of("a,b\n", {}, "g.CSV"), HasSubstr("CSV files are not read"));
  EXPECT_THAT(arcs_of("a b\nc\0 d\n"s), StartsWith("g:2: byte 0x00 is not text"));
  EXPECT_THAT(arcs_of(std::string(3 << 20, 'a')), StartsWith("g:1: the line is longer than the limit"));
  EXPECT_EQ(arcs_of(""), "g: the file is empty");
}

TEST(TextForms, DamagedFilesGiveAValidGraphOrAFileError) {
  std::mt19937 random(1);
  std::string const letters = "0123456789 \t\n\r\"#%-.,eacp\xC2\xEF";
  for (int trial = 0; trial < 1000; ++trial) {
    std::string text = samples[random() % samples.size()];
    for (int change = 0; change < 2; ++change)
      text[random() % text.size()] = letters[random() % letters.size()];
    try {
      io::Graph const graph = graph_from(text);
      for (auto const& arc : graph.arcs) {
        EXPECT_LT(static_cast<std::size_t>(arc.from), graph.vertices) << text;
        EXPECT_LT(static_cast<std::size_t>(arc.to), graph.vertices) << text;
      }
    } catch (io::file_error const& error) {
      EXPECT_THAT(error.what(), StartsWith("g:"));
    }
  }
}

}  // namespace
}  // namespace semielim::test
