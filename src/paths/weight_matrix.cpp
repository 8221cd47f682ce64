#include "weight_matrix.hpp"

#include <algorithm>

#include <semielim/core/pages.hpp>
#include <semielim/sparse/tuning.hpp>

namespace semielim::detail::paths {
namespace {

/// The places in a rising list of the vertices that are in a range.
Range places_of(std::vector<int> const& vertices, Range range) {
  return {std::ranges::lower_bound(vertices, range.begin) - vertices.begin(),
          std::ranges::lower_bound(vertices, range.end) - vertices.begin()};
}

double better_weight(double a, double b, bool keeps_greater) {
  return keeps_greater && a != infinity && b != infinity ? std::max(a, b) : std::min(a, b);
}

void mirror_whole(Threads const& threads, double* entries, Index n, bool keeps_greater) {
  threads.each(ceil_div(n, tuning::mirrored_rows), [&](Index strip) {
    Range const K = Range{0, n}.block(strip * tuning::mirrored_rows, tuning::mirrored_rows);
    for (Index v = K.begin; v < n; ++v) {
      for (Index u = K.begin; u < smaller(K.end, v); ++u)
        entries[u * n + v] = entries[v * n + u] =
            better_weight(entries[u * n + v], entries[v * n + u], keeps_greater);
    }
  });
}

}  // namespace

WeightMatrix::WeightMatrix(Threads const& threads, int vertices, Peers const& peers)
    : threads_(threads),
      peers_(peers),
      row_of_(vertices, -1),
      column_of_(vertices, -1),
      ends_(vertices),
      weights_(vertices) {
  auto const keep = [](int v, std::vector<int>& own, std::vector<int>& place_of) {
    place_of[v] = static_cast<int>(own.size());
    own.push_back(v);
  };
  for (int v = 0; v < vertices; ++v) {
    if (peers.parts_of(v).row == peers.own_parts().row) keep(v, rows_, row_of_);
    if (peers.parts_of(v).column == peers.own_parts().column) keep(v, columns_, column_of_);
  }
  room_ = uninitialised<decltype(room_)>("semielim::paths::weights", rows_.size() * columns_.size());
  each_row([](int /*u*/, std::span<double> entries) { std::ranges::fill(entries, infinity); });
}

void WeightMatrix::make_symmetric(bool keeps_greater) const {
  if (peers_.count() == 1) return mirror_whole(threads_, share().data(), vertices(), keeps_greater);
  std::vector<Peers::Parts> parts(vertices());
  for (int v = 0; v < vertices(); ++v) parts[v] = peers_.parts_of(v);
  auto const across = [&](int u, int v) { return parts[v].row + parts[u].column; };
  Peers::Parcels out(peers_.count());
  Peers::Parcels in(peers_.count());
  Range const every{0, vertices()};
  Index const height = std::clamp<Index>(every.end / (64 * Index{peers_.count()}), 1, tuning::mirrored_rows);
  // Rows K go to the owners of columns K. Both sides take the entries by the other vertex, and then by K.
  for (Range K = every.block(0, height); !K.empty(); K = every.block(K.end, height)) {
    Range const I = places_of(rows_, K);
    Range const J = places_of(columns_, K);
    for (auto& parcel : out) parcel.clear();
    for (Index j = 0; j < std::ssize(columns_); ++j) {
      for (Index i = I.begin; i < I.end; ++i) out[across(rows_[i], columns_[j])].push_back(row(i)[j]);
    }
    std::vector<std::size_t> left(peers_.count());
    for (int const u : rows_) {
      for (Index j = J.begin; j < J.end; ++j) ++left[across(u, columns_[j])];
    }
    for (int peer = 0; peer < peers_.count(); ++peer) in[peer].resize(left[peer]);
    peers_.exchange(out, in);
    for (Index i = 0; i < std::ssize(rows_); ++i) {
      for (Index j = J.begin; j < J.end; ++j) {
        int const peer = across(rows_[i], columns_[j]);
        row(i)[j] = better_weight(row(i)[j], in[peer][in[peer].size() - left[peer]--], keeps_greater);
      }
    }
  }
}

Leaving WeightMatrix::leaving(int u) const {
  std::span<double> whole = weights_;
  if (peers_.count() == 1) {
    whole = row(u);
  } else {
    std::ranges::fill(whole, infinity);
    for (std::size_t j = 0; row_of_[u] >= 0 && j < columns_.size(); ++j)
      whole[columns_[j]] = row(row_of_[u])[j];
    peers_.join_each(whole, [](double a, double b) { return std::min(a, b); });
  }
  std::size_t count = 0;
  for (int v = 0; double const weight : whole) {
    ends_[count] = v++;
    weights_[count] = weight;
    count += static_cast<std::size_t>(weight != infinity);
  }
  return {{ends_.data(), count}, {weights_.data(), count}};
}

}  // namespace semielim::detail::paths
