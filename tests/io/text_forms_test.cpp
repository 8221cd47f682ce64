#include <random>
#include <utility>

#include "any_bytes.hpp"
#include "reading.hpp"

namespace semielim::test {
namespace {

using namespace std::string_literals;

std::vector<std::string> const samples{
    "%%MatrixMarket matrix coordinate real general\n% note\n3 3 2\n1 2 0.5\n2 3 4\n",
    "c note\np sp 3 2\na 1 2 0.5\na 2 3 4\n",
    "% asym posweighted\n% 2 3 3\n1 2 0.5\n2 3 4\n",
    "# note\nfrom to weight\n\"1\" 2 0.5\n2 3 4\n",
    "from,to,weight\n1,2,0.5\n2,3,4\n",
    ",1,2,3\n1,0,0.5,0\n2,0,0,4\n3,0,0,0\n",
    "<NUMBER OF NODES> 3\n<NUMBER OF LINKS> 2\n1 2 9 9 0.5 ;\n2 3 9 9 4 ;\n",
};

std::string with_line_ends(std::string const& text, std::string const& end) {
  std::string changed;
  for (char const c : text) changed += c == '\n' ? end : std::string(1, c);
  return changed;
}

TEST(TextForms, EveryWayOfSavingGivesTheSameGraph) {
  for (auto const& clean : samples) {
    for (auto const& text :
         {clean, gzipped(clean), "\xEF\xBB\xBF" + clean, "\n" + clean, clean.substr(0, clean.size() - 1),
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
  EXPECT_THAT(arcs_of(gzipped(std::string(257, '\0') + "ustar")), HasSubstr("tar archive"));
  EXPECT_THAT(arcs_of("\xFF\xFE\x31\0"s), HasSubstr("UTF-16"));
  EXPECT_THAT(arcs_of("*Vertices 2\n1 a\n2 b\n"), HasSubstr("Pajek"));
  EXPECT_THAT(arcs_of("a b\nc\0 d\n"s), StartsWith("g:2: byte 0x00 is not text"));
  EXPECT_THAT(arcs_of(std::string(3 << 20, 'a')), StartsWith("g:1: the line is longer than the limit"));
  EXPECT_EQ(arcs_of(""), "g: the file is empty");
}

TEST(Gzip, JoinedMembersAreOneFileAndDamageIsFound) {
  std::string const packed = gzipped("a b 1\n");
  EXPECT_EQ(arcs_of(packed + gzipped("b c 2\n")), "a>b:1 b>c:2");
  EXPECT_THAT(arcs_of(packed.substr(0, packed.size() - 1)), StartsWith("g: the gzipped data is cut short"));
  std::string damaged = packed;
  damaged[packed.size() - 8] ^= 1;
  EXPECT_THAT(arcs_of(damaged), StartsWith("g: the gzipped data is damaged"));
}

/// Some 4 MB of arcs that pack poorly.
std::string many_arcs() {
  std::mt19937 random(1);
  std::string text;
  for (int line = 0; line < 200000; ++line)
    text +=
        std::to_string(random() % 9999) + ' ' + std::to_string(line) + ' ' + std::to_string(random()) + '\n';
  return text;
}

/// Hands over its bytes a few at a time, as a pipe does, and notes a read that would wait for more.
class OpenPipe : public std::streambuf {
 public:
  explicit OpenPipe(std::string bytes) : bytes_(std::move(bytes)) {}
  bool has_waited = false;

 private:
  int_type underflow() override {
    std::size_t const count = std::min<std::size_t>(bytes_.size() - given_, 5000);
    has_waited = has_waited || count == 0;
    char* const first = bytes_.data() + std::exchange(given_, given_ + count);
    setg(first, first, first + count);
    return count == 0 ? traits_type::eof() : traits_type::to_int_type(*first);
  }

  std::string bytes_;
  std::size_t given_ = 0;
};

TEST(Gzip, ManyBlocksReadAsThePlainTextDoes) {
  std::string const text = many_arcs();
  auto const expected = graph_from(text).arcs;
  std::string const packed = gzipped(text.substr(0, 1 << 20)) + gzipped("") + gzipped(text.substr(1 << 20));
  EXPECT_TRUE(graph_from(packed).arcs == expected);
  OpenPipe pipe(packed);
  std::istream stream(&pipe);
  EXPECT_TRUE(io::read_graph(stream, "g").arcs == expected);

  EXPECT_THAT(arcs_of(packed.substr(0, packed.size() - 5000)),
              StartsWith("g: the gzipped data is cut short"));
  EXPECT_THAT(arcs_of(packed + "more"), StartsWith("g: the gzipped data is damaged"));
}

TEST(Gzip, AFaultIsReportedWithoutWaitingForMoreInput) {
  OpenPipe pipe(gzipped("1 2 3\n2 3 x\n" + many_arcs()).substr(0, 700000));
  std::istream stream(&pipe);
  EXPECT_THAT([&] { io::read_graph(stream, "g"); },
              testing::ThrowsMessage<io::file_error>(StartsWith("g:2: ")));
  EXPECT_FALSE(pipe.has_waited);
}

TEST(Gzip, ABombIsRefusedButADenseMatrixOfZerosIsNot) {
  auto const repeated = [](std::string const& text, int times) {
    std::string all;
    for (int time = 0; time < times; ++time) all += text;
    return all;
  };
  std::string const comments = repeated(gzipped("#" + std::string(500000, 'x') + "\n"), 2000);
  EXPECT_THAT(arcs_of(gzipped("a b\n") + comments), StartsWith("g: the gzipped data grows past the limit"));
  std::string const row = gzipped(repeated("0.000000000000000000e+00,", 999) + "0\n");
  EXPECT_EQ(graph_from(repeated(row, 1000)).vertices, 1000U);
}

TEST(AnyBytes, DamagedFilesGiveAValidResultOrAFileError) {
  std::mt19937 random(1);
  std::string const letters = "0123456789 \t\n\r\"#%-.,;~<>()eacpj\xC2\xEF";
  auto const seeds = seed_files();
  for (int trial = 0; trial < 5000; ++trial) {
    std::string text = seeds[random() % seeds.size()];
    for (int change = 0; change < 2; ++change) {
      std::size_t const at = random() % text.size();
      text.replace(at, random() % 3, 1, letters[random() % letters.size()]);
    }
    EXPECT_NO_THROW(read_any_bytes(text + static_cast<char>(random()))) << text;
  }
}

}  // namespace
}  // namespace semielim::test
