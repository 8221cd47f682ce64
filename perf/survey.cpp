// perf-survey [SIZE…] [ALGEBRA…] [product closure factor substitute getrf invert getrs]
//
// Looks for slow corners: prints the rate of each dense routine in Gop/s, over every built-in algebra, in
// both layouts, at odd sizes and powers of two. A routine with a number has that many right-hand sides.

#include "survey.hpp"

namespace perf {

bool is_wanted(Arguments const& arguments, std::string const& algebra, std::string const& routine) {
  std::vector<std::string> const routines{"product", "closure", "factor", "substitute",
                                          "getrf",   "invert",  "getrs"};
  auto const given = arguments.among(routines, 0);
  return (given.empty() || arguments.has(routine)) &&
         (given.size() == arguments.words.size() || arguments.has(algebra));
}

void print_rates(std::string const& algebra, std::string const& routine, Rates const& rates) {
  for (std::size_t layout = 0; layout < rates.size(); ++layout) {
    std::vector<double> const& own = rates[layout];
    std::printf("%-26s %-13s %-7s", algebra.c_str(), routine.c_str(), layout == 0 ? "columns" : "rows");
    for (std::size_t s = 0; s < own.size(); ++s) {
      double const beside = s == 0 ? 0 : s + 1 == own.size() ? own[s - 1] : std::min(own[s - 1], own[s + 1]);
      bool const slow = own[s] < std::max(beside, rates[1 - layout][s]) / 2;
      std::printf(own[s] < 100 ? " %7.2f%c" : " %7.0f%c", own[s], slow ? '!' : ' ');
    }
    std::printf("\n");
  }
}

}  // namespace perf

int main(int argc, char** argv) {
  perf::Session const session(argc, argv, {7, 16, 33, 64, 127, 256, 331, 512, 1021, 1024},
                              {33, 128, 331, 1021, 1024, 2048, 3001, 4096});
  std::printf("%48s", "n =");
  for (perf::Index const n : session.sizes) std::printf(" %7ld ", n);
  std::printf("\n");
  for (perf::Survey const& survey : perf::surveys()) survey(session);
}
