#include <fmt/format.h>

#include "commands.hpp"
#include "report.hpp"
#include "version.hpp"

namespace semielim::cli {

void run_info(InfoRequest const& request) {
  Report report(request.output, {});
  Device const device(request.placement);
  Hardware const offer = device.hardware();
  double const memory = io::available_memory();

  std::vector<std::string> back_ends{offer.host_back_end};
  if (!offer.gpu_back_end.empty()) back_ends.push_back(offer.gpu_back_end);
  report.add_line("semielim", SEMIELIM_VERSION);
  report.add_line("Kokkos", offer.kokkos_version);
  report.add_line("back ends", fmt::format("{}", fmt::join(back_ends, ", ")));
  report.add_line("threads", std::to_string(offer.threads));
  report.add_line("vectors", fmt::format("{} bits ({})", offer.vector_bits, offer.instruction_set));
  report.add_line("memory", fmt::format("{:.1f} GB available", memory / 1e9));
  report.add_line("GPU", !offer.gpu.empty() ? fmt::format("{}, {:.1f} GB", offer.gpu,
                                                          static_cast<double>(offer.gpu_bytes) / 1e9)
                         : offer.gpu_back_end.empty() ? "none in this build"
                                                      : offer.gpu_back_end);
  report.add_line("work runs on", device.description());
  report.add_keys({{"version", SEMIELIM_VERSION},
                   {"kokkos", offer.kokkos_version},
                   {"back_ends", back_ends},
                   {"threads", offer.threads},
                   {"instruction_set", offer.instruction_set},
                   {"vector_bits", offer.vector_bits},
                   {"available_bytes", static_cast<std::uint64_t>(memory)},
                   {"gpu", nullptr},
                   {"device", device.description()}});
  if (!offer.gpu.empty()) report.add_keys({{"gpu", offer.gpu}, {"gpu_bytes", offer.gpu_bytes}});
  report.print();
}

}  // namespace semielim::cli
