#pragma once

#include "commands.hpp"

namespace semielim::cli {

/// Throws io::memory_error unless this machine's ranks have room for their shares of so many bytes.
inline void require_shares(Device const& device, double bytes, std::string const& purpose) {
  double const here = bytes / this_process.in_all * this_process.on_this_machine;
  device.require_room(device.is_host() ? here : bytes / this_process.in_all, here,
                      "this machine's share of " + purpose);
}

}  // namespace semielim::cli
