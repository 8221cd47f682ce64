#include "choice.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <sstream>

#include <semielim/sparse/tuning.hpp>

namespace semielim::detail::paths {
namespace {

namespace cost = tuning::cost;

struct Estimate {
  Algorithm algorithm;
  bool on_device;
  double time;  ///< in nanoseconds
  double bytes;
};

class Model {
 public:
  Model(Network const& network, double sources, Resources const& resources)
      : network_(network),
        resources_(resources),
        n_(network.pattern().size()),
        m_(static_cast<double>(network.weights.size())),
        bytes_(static_cast<double>(network.bytes())),
        sources_(sources),
        batches_(std::ceil(sources * bytes_ / tuning::source_bytes)),
        turns_(std::ceil(batches_ / resources.threads)),
        lanes_(n_ * tuning::source_bytes * std::min<double>(batches_, resources.threads)),
        delivery_(sources * n_ * cost::delivered_entry / resources.threads) {
    if (sources * n_ * sizeof(double) < resources.device_memory)
      delivery_ += sources * n_ * cost::uploaded_entry;
  }

  [[nodiscard]] std::vector<Estimate> searches() const {
    auto const estimate = [&](Algorithm algorithm, double time) {
      return Estimate{algorithm, false, time + delivery_, lanes_};
    };
    Estimate const dijkstra = estimate(
        Algorithm::dijkstra, std::ceil(sources_ / resources_.threads) * network_.components.joined_share() *
                                 (n_ * std::log2(n_ + 1) * cost::heap_vertex + m_ * cost::heap_arc));
    if (network_.goal == Goal::reachable) return {estimate(Algorithm::spread, turns_ * (n_ + m_)), dijkstra};
    // Without weights only the hub was searched from, and the edge of the graph is half as far again.
    double const depth = (network_.uniform ? 1.5 : 1.2) * network_.depth + 1;
    Estimate const relaxation =
        estimate(Algorithm::relaxation, turns_ * depth * (n_ * cost::relax_vertex + m_ * cost::relax_arc));
    if (network_.algebra == Algebra::counting) return {relaxation};
    if (network_.uniform && network_.type != Type::float64) {
      double const levels = std::min(depth + 2, std::min(sources_, tuning::source_bytes / bytes_));
      return {estimate(Algorithm::flood, turns_ * levels * (n_ * cost::flood_vertex + m_ * cost::flood_arc)),
              dijkstra};
    }
    // A heap holds doubles, and relaxation might follow rounding round a cycle for ever.
    if (network_.is_signed()) return {network_.exact ? relaxation : dijkstra};
    return {dijkstra, relaxation};
  }

  [[nodiscard]] Estimate closure() const {
    double const matrix = n_ * n_ * bytes_ / resources_.ranks;
    if (matrix < resources_.device_memory && is_plain())
      return {Algorithm::closure, true, matrix * n_ * cost::device_dense_byte + cost::device_launches / 4, 0};
    return {Algorithm::closure, false,
            (matrix * n_ / 32 * cost::dense_vector + n_ * n_ * cost::dense_entry) / resources_.threads +
                delivery_,
            matrix + lanes_};
  }

  /// Before the ordering is known, `fill` is the least that it could be.
  [[nodiscard]] Estimate elimination(sparse::Ordering const& fill, bool may_upload = true) const {
    double const vectors = fill.updates * bytes_ / 32;
    bool const prunes = !network_.is_signed() && network_.algebra != Algebra::counting &&
                        tuning::pruning_pays(fill.entries, fill.updates, sources_, network_.bytes());
    double const links =
        prunes ? std::max(fill.entries * cost::pruned_share, std::min(m_ / 2, fill.entries)) : fill.entries;
    double const setup = fill.entries * cost::factor_entry +
                         vectors * cost::factor_vector / resources_.threads +
                         (prunes ? vectors * cost::prune_vector : 0);
    double const bytes =
        fill.entries * (3 * bytes_ + 2 * std::max(8.0, 2 * bytes_)) + 3 * fill.widest * fill.widest * bytes_;
    double const on_host = turns_ * (n_ * cost::sweep_vertex + links * cost::sweep_link) + delivery_;
    double const on_device = cost::device_launches + network_.depth * cost::device_level +
                             batches_ * (n_ + 2 * links) * cost::device_link;
    bool const uploads = may_upload && 2 * bytes < resources_.device_memory && is_plain();
    return {Algorithm::elimination, uploads, setup + (uploads ? on_device : on_host),
            fill.entries > sparse::most_arcs ? infinity : bytes + lanes_};
  }

  /// Whether an ordering is worth its time beside a method that takes `other`. Ordering a graph that fills in
  /// is slow as well as useless, and such a graph has many arcs and few hops from side to side.
  [[nodiscard]] bool is_worth_ordering(double other) const {
    double const least = elimination({{}, m_ / 2, m_ * m_ / (4 * n_ + 1)}).time;
    if (least + n_ * cost::order_vertex + m_ * cost::order_arc > other) return false;
    return m_ * cost::order_filling_arc < tuning::ordering_stake * other || m_ <= tuning::thin_degree * n_ ||
           std::pow(hops_across(), 3) >= n_;
  }

 private:
  [[nodiscard]] bool is_plain() const { return network_.unit.is_plain(); }

  [[nodiscard]] double hops_across() const {
    Components const& components = network_.components;
    int largest = 0;
    for (int c = 0; c < components.size(); ++c)
      largest = components.members[c].size() > components.members[largest].size() ? c : largest;
    Tree tree({&network_.pattern(), network_.weights, Algebra::sum, true});
    tree.grow(components.members[largest].front());
    return tree.label[tree.order().back()];
  }

  Network const& network_;
  Resources resources_;
  double n_;
  double m_;
  double bytes_;
  double sources_;
  double batches_;
  double turns_;
  double lanes_;
  double delivery_;
};

[[noreturn]] void refuse(Estimate const& least, int vertices, double memory) {
  std::ostringstream text;
  text.precision(3);
  path_plan plan;
  Choice{least.algorithm}.describe(plan);
  text << "the " << plan.algorithm << " of " << vertices << " vertices needs ";
  std::isinf(least.bytes)
      ? text << "more than 2^30 entries"
      : text << least.bytes / 1e9 << " GB of memory, but " << memory / 1e9 << " GB are available";
  text << (plan.method == Method::search ? " (use fewer threads, or a machine with more)"
                                         : " (a search needs less)");
  throw std::length_error(text.str());
}

}  // namespace

void Choice::describe(path_plan& plan) const {
  plan.method = algorithm == Algorithm::closure       ? Method::dense
                : algorithm == Algorithm::elimination ? Method::sparse
                                                      : Method::search;
  plan.algorithm = std::array{"dense closure",
                              "sparse elimination",
                              "bit-parallel breadth-first search",
                              "bit-parallel sweep over the components",
                              "relaxation for many sources at once",
                              "Dijkstra search"}
                       .at(static_cast<std::size_t>(algorithm));
  plan.on_device = on_device;
}

Choice choose(Network const& network, Method method, double sources, Resources const& resources,
              std::shared_ptr<sparse::Structure const> known) {
  Model const model(network, sources, resources);
  bool const automatic = method == Method::automatic;
  std::vector<Estimate> estimates;
  if (automatic || method == Method::search) estimates = model.searches();
  if (automatic || method == Method::dense) estimates.push_back(model.closure());
  auto const best = [&] {
    return std::ranges::min(estimates, {}, [&](Estimate const& e) {
      return std::pair(e.bytes > resources.memory ? e.bytes : 0, e.time);
    });
  };

  sparse::Ordering ordering;
  if (known) ordering = {{}, known->entries, known->updates};
  if (method == Method::sparse ||
      (automatic && (known || best().bytes > resources.memory || model.is_worth_ordering(best().time)))) {
    if (!known) ordering = sparse::order(network.pattern());
    estimates.push_back(model.elimination(ordering));
    if (automatic) estimates.push_back(model.elimination(ordering, false));
  }
  Estimate const chosen = best();
  if (chosen.bytes > resources.memory) refuse(chosen, network.vertices, resources.memory);
  if (chosen.algorithm == Algorithm::elimination && !known)
    known = std::make_shared<sparse::Structure const>(network.pattern(), ordering);
  return {chosen.algorithm, chosen.on_device, sources, resources.device_memory, known};
}

}  // namespace semielim::detail::paths
