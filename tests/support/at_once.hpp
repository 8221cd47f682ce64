#pragma once

#include <gtest/gtest.h>

#include <future>
#include <vector>

#include "support/dense.hpp"

namespace semielim::test {

/// Expects call(seed) to give the same on several threads at once as it does on this one.
template <class Call>
void expect_the_same_at_once(Call const& call) {
  constexpr int threads = 4;
  for (int round = 0; round < 2; ++round) {
    std::vector<std::future<decltype(call(0))>> results;
    results.reserve(threads);
    for (int seed = 0; seed < threads; ++seed) results.push_back(std::async(std::launch::async, call, seed));
    for (auto const& result : results) result.wait();
    for (int seed = 0; seed < threads; ++seed)
      EXPECT_TRUE(within(1e-8, results[seed].get(), call(seed))) << seed;
  }
}

}  // namespace semielim::test
