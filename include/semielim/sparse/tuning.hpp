#pragma once

// The sizes and costs of the sparse and path methods. perf/paths sets them.

#include <cstddef>

namespace semielim::detail::tuning {

inline constexpr std::size_t source_bytes = 256;  ///< of one vertex's values for a batch of sources
inline constexpr std::size_t struct_sources = 8;  ///< in a batch, for a value that is not a number
inline constexpr int vertex_chunk = 64;           ///< vertices whose values are delivered at a time

inline constexpr int leaf_front = 24;    ///< the largest front that skips the blocked engine …
inline constexpr int leaf_pivots = 2;    ///< … and the most pivots for which any front does
inline constexpr int front_padding = 8;  ///< a front may hold so many zeros, and one in so many more

inline constexpr double cached_entries = 1 << 20;  ///< of results that are handed over at a time …
inline constexpr double block_entries = 1 << 25;   ///< … and the most
inline constexpr double device_entries = 1 << 29;  ///< vertices times sources in one device batch
inline constexpr int device_run = 24;              ///< links of one vertex that a thread adds at a time
inline constexpr int device_parts = 32;            ///< threads that sum one source's values
inline constexpr double device_share = 0.3;        ///< of its free memory that a method may take
inline constexpr double threaded_path_work = 1e5;  ///< vertices times (vertices plus arcs)
inline constexpr int rank_turns = 16;              ///< the fewest in which MPI ranks take the sources …
inline constexpr double rank_entries = 1 << 21;    ///< … and the most values that one holds in a turn
inline constexpr int progress_steps = 50;
inline constexpr int mirrored_rows = 32;  ///< of a matrix, that are copied across its diagonal at a time
inline constexpr int dense_trees = 32;    ///< that grow in a matrix at a time

/// A dense file is read as a list if it has at most so many arcs, or so many to a vertex. One process also
/// lists up to a share of the entries, and several list what takes up to a share of their part of the matrix.
inline constexpr double listed_arcs = 1e4;
inline constexpr double listed_degree = 8;
inline constexpr double listed_share = 0.125;

inline constexpr double ordering_stake = 0.15;   ///< of the time, that may go to an ordering that is not used
inline constexpr double fragmented_share = 0.1;  ///< of joined pairs, below which betweenness searches
inline constexpr double thin_degree = 3.5;  ///< arcs to a vertex, up to which a graph may be nearly a tree

/// Nanoseconds on one thread. A batch is source_bytes of values, and a vector is 32 bytes.
namespace cost {
inline constexpr double dense_vector = 0.2;
inline constexpr double dense_entry = 1.2;
inline constexpr double device_dense_byte = 1.8e-5;  ///< of one update

inline constexpr double listed_arc = 100;  ///< from a file's entry to a Network

inline constexpr double order_vertex = 350;
inline constexpr double order_arc = 70;
inline constexpr double order_filling_arc = 350;
inline constexpr double factor_entry = 12;
inline constexpr double factor_vector = 0.5;
inline constexpr double prune_vector = 2.5;
inline constexpr double pruned_share = 0.3;  ///< of the entries of a factor that are left
inline constexpr double sweep_vertex = 15;
inline constexpr double sweep_link = 4;
inline constexpr double device_link = 0.9;
inline constexpr double device_launches = 2e6;
inline constexpr double device_level = 5e3;

inline constexpr double flood_vertex = 1;  ///< for each level
inline constexpr double flood_arc = 0.45;  ///< likewise
inline constexpr double relax_vertex = 8;  ///< for each arc of the deepest best path
inline constexpr double relax_arc = 2.5;   ///< likewise
inline constexpr double heap_vertex = 5;   ///< for each doubling of the vertices
inline constexpr double heap_arc = 3;
inline constexpr double delivered_entry = 0.8;
inline constexpr double uploaded_entry =
    0.7;  ///< half the time, since a caller may want no table on the device
}  // namespace cost

/// Whether pruning costs less than it saves over so many sources.
inline bool pruning_pays(double entries, double updates, double sources, std::size_t bytes) {
  return updates * static_cast<double>(bytes) / 32 * cost::prune_vector <
         (1 - cost::pruned_share) * entries * cost::sweep_link * sources * static_cast<double>(bytes) /
             source_bytes;
}

}  // namespace semielim::detail::tuning
