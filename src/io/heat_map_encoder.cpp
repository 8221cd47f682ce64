#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

#include <fmt/format.h>
#include <png.h>

#include "encoder.hpp"

namespace semielim::io {
namespace {

using Colour = std::array<std::uint8_t, 3>;

constexpr std::size_t shades = 255;
/// The palette's last colour, for cells with no finite entry.
constexpr std::uint8_t blank = shades;

/// From pale yellow through green to dark blue. It darkens throughout, so it reads in grey as well.
std::array<Colour, shades + 1> make_palette() {
  constexpr std::array<Colour, 5> stops{
      {{253, 245, 170}, {160, 215, 130}, {50, 165, 155}, {35, 95, 160}, {20, 20, 80}}};
  std::array<Colour, shades + 1> palette{};
  for (std::size_t shade = 0; shade < shades; ++shade) {
    double const place = static_cast<double>(shade * (stops.size() - 1)) / (shades - 1);
    std::size_t const stop = std::min(static_cast<std::size_t>(place), stops.size() - 2);
    for (std::size_t c = 0; c < 3; ++c) {
      palette[shade][c] = static_cast<std::uint8_t>(
          std::lround(std::lerp(stops[stop][c], stops[stop + 1][c], place - static_cast<double>(stop))));
    }
  }
  palette[blank] = {200, 200, 200};
  return palette;
}

/// One side of the picture: several entries to a cell, or several pixels.
struct Axis {
  static constexpr std::size_t most_pixels = 1024;
  static constexpr std::size_t least_pixels = 512;

  explicit Axis(std::size_t count)
      : entries(count),
        cells(std::clamp<std::size_t>(count, 1, most_pixels)),
        zoom((least_pixels + cells - 1) / cells) {}

  [[nodiscard]] std::size_t pixels() const { return cells * zoom; }
  [[nodiscard]] std::size_t cell_of(std::size_t entry) const { return entry * cells / entries; }
  [[nodiscard]] std::size_t first_of(std::size_t cell) const { return (cell * entries + cells - 1) / cells; }

  std::size_t entries;
  std::size_t cells;
  std::size_t zoom;
};

/// A cell shows the mean of its finite entries, or of their magnitudes if they are complex.
class HeatMapEncoder : public Encoder {
 public:
  HeatMapEncoder(OutputFile& file, Table const& table)
      : file_(file),
        is_complex_(table.is_complex),
        down_(table.rows),
        across_(table.columns),
        cells_(down_.cells * across_.cells) {}

  void add_row(std::size_t row, std::span<double const> parts, std::span<double const> /*second*/) override {
    Cell* const cells = &cells_[down_.cell_of(row) * across_.cells];
    for (std::size_t x = 0, j = 0; x < across_.cells; ++x) {
      for (std::size_t const end = across_.first_of(x + 1); j < end; ++j) {
        double const value = is_complex_ ? std::hypot(parts[2 * j], parts[2 * j + 1]) : parts[j];
        if (std::isfinite(value)) cells[x].add(value);
      }
    }
  }

  void finish(WrittenTable& written) override {
    double low = INFINITY;
    double high = -low;
    for (Cell const& cell : cells_) {
      if (cell.count == 0) continue;
      low = std::min(low, cell.mean);
      high = std::max(high, cell.mean);
    }
    std::vector<std::uint8_t> pixels;
    for (std::size_t y = 0; y < down_.pixels(); ++y) {
      for (Cell const& cell : std::span(cells_).subspan(y / down_.zoom * across_.cells, across_.cells)) {
        // Halves, because the range itself may overflow.
        double const place = high / 2 > low / 2 ? (cell.mean / 2 - low / 2) / (high / 2 - low / 2) : 0;
        pixels.insert(pixels.end(), across_.zoom,
                      cell.count == 0 ? blank : static_cast<std::uint8_t>(std::lround(place * (shades - 1))));
      }
    }
    write_png(pixels);
    written.legend =
        low > high ? "grey for inf"
                   : fmt::format("pale yellow for {:.4g}, dark blue for {:.4g}, grey for inf", low, high);
  }

 private:
  struct Cell {
    double mean = 0;
    double count = 0;

    void add(double value) {
      double const share = 1 / ++count;
      mean += value * share - mean * share;
    }
  };

  void write_png(std::vector<std::uint8_t> const& pixels) {
    auto const palette = make_palette();
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    image.width = static_cast<png_uint_32>(across_.pixels());
    image.height = static_cast<png_uint_32>(down_.pixels());
    image.format = PNG_FORMAT_RGB_COLORMAP;
    image.colormap_entries = palette.size();
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    std::string bytes(size, '\0');
    if (png_image_write_to_memory(&image, bytes.data(), &size, 0, pixels.data(), 0, palette.data()) == 0) {
      throw file_error(file_.name(), fmt::format("cannot be written: {}", image.message));
    }
    file_.write({bytes.data(), size});
  }

  OutputFile& file_;
  bool is_complex_;
  Axis down_;
  Axis across_;
  std::vector<Cell> cells_;
};

}  // namespace

std::unique_ptr<Encoder> heat_map_encoder(OutputFile& file, Table const& table) {
  return std::make_unique<HeatMapEncoder>(file, table);
}

}  // namespace semielim::io
