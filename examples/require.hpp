#pragma once

#include <stdexcept>
#include <string>

/// Ends an example whose result is wrong.
inline void require(bool holds, char const* claim) {
  if (!holds) throw std::runtime_error(std::string("it is not true that ") + claim);
}
