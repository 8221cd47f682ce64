#include <semielim/paths/reachability.hpp>

#include "network.hpp"

namespace semielim {

reachability::reachability(graph<> const& given) {
  auto const wiring =
      detail::sparse::wire(given, [](arc<> const& a) { return detail::paths::is_arc(Goal::reachable, a); });
  detail::paths::Components components(wiring.pattern);
  components_ = components.size();
  std::span<int const> const starts = wiring.start;
  words_.resize((starts.size() + 63) / 64 * components_);
  for (std::size_t first = 0; first < starts.size(); first += 64) {
    components.spread(starts.subspan(first, std::min<std::size_t>(64, starts.size() - first)),
                      std::span(words_).subspan(first / 64 * components_, components_));
  }
  component_ = std::move(components.of);
}

}  // namespace semielim
