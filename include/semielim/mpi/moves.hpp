#pragma once

// Moves entries between ranks. Redistribution, scatter, gather and row swaps are all one exchange of parcels.

#include <algorithm>
#include <numeric>
#include <span>
#include <vector>

#include <semielim/mpi/buffer.hpp>
#include <semielim/mpi/spread.hpp>
#include <semielim/mpi/tuning.hpp>

namespace semielim::detail::distributed {

using Indices = std::vector<Index>;

inline Indices counting(Range range) {
  Indices indices(range.size());
  std::iota(indices.begin(), indices.end(), range.begin);
  return indices;
}

/// Index from[k] of one axis becomes index to[k] of another.
struct Moves {
  Indices from;
  Indices to;
};

inline Moves moving(Range from, Index to) { return {counting(from), counting({to, to + from.size()})}; }

/// The local indices that this rank sends to each part, and those that it fills from each part.
struct Route {
  Route(Dimension const& from, Dimension const& to, Moves const& moves) : sent(to.parts), filled(from.parts) {
    for (std::size_t k = 0; k < moves.from.size(); ++k) {
      int const source = from.owner(moves.from[k]);
      int const target = to.owner(moves.to[k]);
      if (source == from.me()) sent[target].push_back(from.local(moves.from[k]));
      if (target == to.me()) filled[source].push_back(to.local(moves.to[k]));
    }
  }

  std::vector<Indices> sent;
  std::vector<Indices> filled;
};

/// The entries at some local rows and columns, and the rank that they go to or come from.
struct Parcel {
  std::span<Index const> rows;
  std::span<Index const> columns;
  int peer = 0;

  Index size() const { return static_cast<Index>(rows.size() * columns.size()); }

  /// Piece number `turn`, if each has `width` columns.
  Parcel piece(Index turn, Index width) const {
    Index const first = smaller(turn * width, std::ssize(columns));
    return {rows, columns.subspan(first, smaller(width, std::ssize(columns) - first)), peer};
  }
};

template <class T, class Packed>
struct MoveParcel {
  MatrixRef<T> X;
  MatrixRef<Packed> packed;
  Index const* rows;
  Index const* columns;

  KOKKOS_FORCEINLINE_FUNCTION void operator()(Index i, Index j) const {
    if constexpr (std::is_const_v<T>) {
      packed(i, j) = X(rows[i], columns[j]);
    } else {
      X(rows[i], columns[j]) = packed(i, j);
    }
  }
};

template <class Exec, class T>
class Mover {
 public:
  explicit Mover(Exec const& exec) : exec_(exec), indices_(exec), out_(exec), in_(exec) {}

  /// packed ← a parcel of X if X is const, and the reverse if it is not.
  template <class U>
  void move(MatrixRef<U> X, Parcel const& parcel, T* packed) {
    if (parcel.size() == 0) return;
    Index const height = std::ssize(parcel.rows);
    Index const width = std::ssize(parcel.columns);
    indices_.reshape(height + width, 1);
    std::copy(parcel.columns.begin(), parcel.columns.end(),
              std::copy(parcel.rows.begin(), parcel.rows.end(), indices_.host().data));
    indices_.upload();
    Index const* const rows = indices_.device().data;
    auto const entries = column_major(packed, height, width, height);
    each_entry(exec_, "semielim::mpi::parcel", entries, MoveParcel<U, T>{X, entries, rows, rows + height});
  }

  /// to(rows.to, columns.to) ← from(rows.from, columns.from), with one peer at a time in each direction.
  void transfer(Spread<T const> const& from, Spread<T> const& to, Moves const& rows, Moves const& columns) {
    Route const down(from.rows, to.rows, rows);
    Route const across(from.columns, to.columns, columns);
    auto const parcel = [](auto const& lines, auto const& others, auto const& there, int rank) {
      return Parcel{lines[rank / there.rows.rank_stride % there.rows.parts],
                    others[rank / there.columns.rank_stride % there.columns.parts], rank};
    };
    auto const piece = [](Parcel const& whole, Index turn) {
      return whole.piece(turn,
                         larger(1, tuning::mpi_parcel_bytes / sizeof(T) / larger(whole.rows.size(), 1)));
    };
    Channel const& everyone = *from.everyone;
    int const ranks = everyone.size();
    for (int step = 0; step < ranks; ++step) {
      Parcel const sent = parcel(down.sent, across.sent, to, (everyone.rank() + step) % ranks);
      Parcel const filled =
          parcel(down.filled, across.filled, from, (everyone.rank() + ranks - step) % ranks);
      for (Index turn = 0; piece(sent, turn).size() + piece(filled, turn).size() > 0; ++turn) {
        exchange(everyone, from.local, {piece(sent, turn)}, to.local, {piece(filled, turn)});
      }
    }
  }

  /// to ← from, which have the same extents.
  void transfer(Spread<T const> const& from, Spread<T> const& to) {
    transfer(from, to, moving({0, to.rows.extent}, 0), moving({0, to.columns.extent}, 0));
  }

  /// Moves rows within the local columns X. Every rank of the grid column calls it.
  void permute(Dimension const& rows, MatrixRef<T> X, Moves const& moves) {
    if (X.columns == 0 || moves.from.empty()) return;
    Route const route(rows, rows, moves);
    Indices const columns = counting(X.all_columns());
    std::vector<Parcel> sent;
    std::vector<Parcel> filled;
    for (int part = 0; part < rows.parts; ++part) {
      sent.push_back({route.sent[part], columns, part});
      filled.push_back({route.filled[part], columns, part});
    }
    exchange(*rows.peers, X.as_const(), sent, X, filled);
  }

 private:
  /// Everything is packed before anything is filled, so the two matrices may be one.
  void exchange(Channel const& channel, MatrixRef<T const> from, std::vector<Parcel> const& sent,
                MatrixRef<T> to, std::vector<Parcel> const& filled) {
    auto const each = [](std::vector<Parcel> const& parcels, auto const& visit) {
      Index offset = 0;
      for (Parcel const& parcel : parcels) offset += visit(parcel, offset);
      return offset;
    };
    auto const stays = [&](Parcel const& parcel) { return parcel.peer == channel.rank(); };
    auto const arriving = [&](Parcel const& parcel, Index = 0) { return stays(parcel) ? 0 : parcel.size(); };
    out_.reshape(each(sent, [](Parcel const& parcel, Index) { return parcel.size(); }), 1);
    in_.reshape(each(filled, arriving), 1);

    T* kept = nullptr;
    each(sent, [&](Parcel const& parcel, Index at) {
      if (stays(parcel)) kept = out_.device().data + at;
      move(from, parcel, out_.device().data + at);
      return parcel.size();
    });
    out_.download();
    std::vector<Request> requests;
    each(filled, [&](Parcel const& parcel, Index at) {
      requests.push_back(channel.receive(parcel.peer, bytes_of(in_.host().data + at, arriving(parcel))));
      return arriving(parcel);
    });
    each(sent, [&](Parcel const& parcel, Index at) {
      requests.push_back(channel.send(parcel.peer, bytes_of(out_.host().data + at, arriving(parcel))));
      return parcel.size();
    });
    for (Request& request : requests) request.wait();
    in_.upload();
    each(filled, [&](Parcel const& parcel, Index at) {
      move(to, parcel, stays(parcel) ? kept : in_.device().data + at);
      return arriving(parcel);
    });
  }

  Exec exec_;
  Buffer<Exec, Index> indices_;
  Buffer<Exec, T> out_;
  Buffer<Exec, T> in_;
};

}  // namespace semielim::detail::distributed
