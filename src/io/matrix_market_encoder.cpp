#include <algorithm>
#include <optional>

#include <fmt/format.h>

#include "encoder.hpp"

namespace semielim::io {
namespace {

/// An array lists its columns, but rows come. They are gathered into bands, each band is spooled column by
/// column to a scratch file beside the output, and the end reads strips of columns back from all bands.
class MatrixMarketEncoder : public Encoder {
 public:
  MatrixMarketEncoder(OutputFile& file, Table const& table)
      : file_(file),
        rows_(table.rows),
        columns_(table.columns),
        parts_(parts_of(table)),
        band_rows_(how_many_fit(columns_, rows_)),
        held_(band_rows_ * columns_ * parts_) {
    file.write(fmt::format("%%MatrixMarket matrix array {} general\n{} {}\n",
                           table.is_complex ? "complex" : "real", rows_, columns_));
    if (band_rows_ < rows_) spool_.emplace(file.name());
  }

  void add_row(std::size_t row, std::span<double const> parts, std::span<double const> /*second*/) override {
    std::size_t const i = row % band_rows_;
    std::size_t const height = height_at(row - i);
    for (std::size_t j = 0; j < columns_; ++j) {
      for (std::size_t part = 0; part < parts_; ++part)
        held_[(j * height + i) * parts_ + part] = parts[j * parts_ + part];
    }
    if (spool_ && i + 1 == height) spool_->write_values(std::span(held_).first(height * columns_ * parts_));
  }

  void finish(WrittenTable& /*written*/) override {
    if (!spool_) return write_entries(held_);
    auto& spool = *spool_;
    std::size_t const strip_columns = how_many_fit(rows_, columns_);
    for (std::size_t left = 0; left < columns_; left += strip_columns) {
      std::size_t const width = std::min(strip_columns, columns_ - left);
      held_.resize(rows_ * width * parts_);
      for (std::size_t top = 0; top < rows_; top += band_rows_) {
        spool.read_values((top * columns_ + left * height_at(top)) * parts_,
                          held(top * width, height_at(top) * width));
      }
      for (std::size_t j = 0; j < width; ++j) {
        for (std::size_t top = 0; top < rows_; top += band_rows_)
          write_entries(held(top * width + j * height_at(top), height_at(top)));
      }
    }
  }

 private:
  /// How many lines of this length to hold at a time, of `count`.
  [[nodiscard]] std::size_t how_many_fit(std::size_t length, std::size_t count) const {
    constexpr std::size_t most_held = std::size_t{1} << 20;
    return std::min(count, std::max<std::size_t>(most_held / std::max<std::size_t>(length * parts_, 1), 1));
  }

  [[nodiscard]] std::size_t height_at(std::size_t top) const { return std::min(band_rows_, rows_ - top); }

  std::span<double> held(std::size_t first_entry, std::size_t entries) {
    return std::span(held_).subspan(first_entry * parts_, entries * parts_);
  }

  void write_entries(std::span<double const> parts) {
    for (std::size_t at = 0; at < parts.size(); ++at)
      write_number(file_, parts[at], parts_ == 2 && at % 2 == 0 ? ' ' : '\n');
  }

  OutputFile& file_;
  std::size_t rows_;
  std::size_t columns_;
  std::size_t parts_;
  std::size_t band_rows_;
  /// A band, and at the end a strip.
  std::vector<double> held_;
  std::optional<OutputFile> spool_;
};

}  // namespace

std::unique_ptr<Encoder> matrix_market_encoder(OutputFile& file, Table const& table) {
  return std::make_unique<MatrixMarketEncoder>(file, table);
}

}  // namespace semielim::io
