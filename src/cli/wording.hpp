#pragma once

// The program's words for the library's choices.

#include <array>
#include <exception>
#include <string>
#include <string_view>

#include <semielim/paths/options.hpp>

namespace semielim::cli {

/// A figure without a label is left out of the summary.
struct GoalWords {
  char const* name;
  char const* paths;
  char const* value;  ///< of one pair
  char const* least;
  char const* largest;
  char const* mean;
};

inline GoalWords words_for(Goal goal) {
  constexpr GoalWords words[] = {
      {"shortest", "shortest: the least sum of weights", "distance", nullptr, "diameter", "mean distance"},
      {"longest", "longest: the greatest sum of weights", "length", nullptr, "longest path", "mean length"},
      {"widest", "widest: the greatest width of a narrowest arc", "width", "least width", "greatest width",
       "mean width"},
      {"minimax", "minimax: the least weight of a heaviest arc", "barrier", "lowest barrier",
       "highest barrier", "mean barrier"},
      {"reliable", "most reliable: the greatest product of weights", "reliability", "least reliable",
       "most reliable", "mean reliability"},
      {"reachability", "any: 1 if there is a path, and 0 if not", "reachable", nullptr, nullptr, nullptr},
      {"count", "all: how many there are", "paths", nullptr, "most paths", "mean count"}};
  return words[static_cast<std::size_t>(goal)];
}

// In the order of their enumerations.
inline constexpr std::array method_names{"auto", "dense", "sparse", "search"};
inline constexpr std::array measure_names{"closeness", "harmonic", "eccentricity", "betweenness",
                                          "edge-betweenness"};

/// The library's message, without its name.
inline std::string reason_of(std::exception const& error) {
  constexpr std::string_view library = "semielim: ";
  std::string_view const what = error.what();
  return std::string(what.substr(what.starts_with(library) ? library.size() : 0));
}

}  // namespace semielim::cli
