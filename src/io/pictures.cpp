#include "io/pictures.hpp"

#include <png.h>

#include <cmath>

#include "io/files.hpp"
#include "io/json.hpp"

namespace thalweg {
namespace {

using Colour = std::array<int, 3>;

struct ColourScale {
  double low, high;
  std::array<Colour, 5> colours;  ///< Evenly spaced.
};

/// Symmetric about zero. It saturates for the strongest 3% of pixels, or boundary layers would drown the wake.
ColourScale signed_scale(const std::vector<double>& pixels) {
  std::vector<double> sizes = {0};
  for (const double value : pixels) {
    if (std::isfinite(value)) sizes.push_back(std::abs(value));
  }
  const auto limit = sizes.begin() + std::ssize(sizes) * 97 / 100;
  std::nth_element(sizes.begin(), limit, sizes.end());
  return {-*limit, *limit, {{{16, 52, 120}, {84, 152, 208}, {250, 250, 248}, {232, 120, 84}, {128, 16, 32}}}};
}

ColourScale magnitude_scale(const std::vector<double>& pixels) {
  const double high = std::max(0.0, *std::max_element(pixels.begin(), pixels.end()));
  return {0, high, {{{20, 16, 64}, {40, 84, 148}, {32, 156, 148}, {140, 208, 96}, {252, 244, 168}}}};
}

/// Entry 0 of the palette is grey, for what lies outside the mesh.
std::string encode_png(const PixelSlice& slice, const std::vector<double>& pixels, const ColourScale& scale) {
  constexpr int shades = 255;
  std::vector<png_byte> palette(3, 128);
  for (int shade = 0; shade < shades; ++shade) {
    const double place = 4.0 * shade / (shades - 1);
    const int before = std::min(static_cast<int>(place), 3);
    for (int channel = 0; channel < 3; ++channel) {
      palette.push_back(static_cast<png_byte>(
          std::lerp(scale.colours[before][channel], scale.colours[before + 1][channel], place - before)));
    }
  }
  std::vector<png_byte> entries;
  for (const double value : pixels) {
    const double share = scale.high > scale.low ? (value - scale.low) / (scale.high - scale.low) : 0.5;
    entries.push_back(std::isfinite(value) ? 1 + std::lround(std::clamp(share, 0.0, 1.0) * (shades - 1)) : 0);
  }

  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = slice.width();
  image.height = slice.height();
  image.format = PNG_FORMAT_RGB_COLORMAP;
  image.colormap_entries = shades + 1;
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string png(size, '\0');
  if (png_image_write_to_memory(&image, png.data(), &size, 0, entries.data(), 0, palette.data()) == 0) {
    fail(ExitCode::other, "cannot encode a picture: {}", static_cast<const char*>(image.message));
  }
  png.resize(size);
  return png;
}

}  // namespace

void write_pictures(const std::filesystem::path& folder, const LocalMesh& mesh, std::optional<int> normal_axis,
                    double time, const NodeField& velocity, const NodeField& vorticity) {
  const PixelSlice slice(mesh, normal_axis);
  std::vector<double> speeds(mesh.nodes());
  std::vector<double> spins(mesh.nodes());
  for (std::size_t node = 0; node < speeds.size(); ++node) {
    speeds[node] = std::hypot(velocity.values[3 * node], velocity.values[3 * node + 1], velocity.values[3 * node + 2]);
    spins[node] = vorticity.values[3 * node + slice.normal_axis()];
  }
  speeds = slice.sample(speeds);
  spins = slice.sample(spins);

  mesh.ranks().on_root([&] {
    std::filesystem::create_directories(folder);
    Json index;
    const auto add = [&](const std::string& name, const std::string& title, const std::vector<double>& pixels,
                         const ColourScale& scale) {
      replace_file(folder / (name + ".png"), encode_png(slice, pixels, scale));
      Json colours = Json::array();
      for (const auto& [red, green, blue] : scale.colours)
        colours.push(fmt::format("#{:02x}{:02x}{:02x}", red, green, blue));
      const std::string caption = fmt::format("{} at t = {:.6g}; {}", title, time, slice.description());
      index.set(name,
                Json().set("caption", caption).set("low", scale.low).set("high", scale.high).set("colours", colours));
    };
    add("vorticity", fmt::format("Vorticity along {}", "xyz"[slice.normal_axis()]), spins, signed_scale(spins));
    add("speed", "Speed", speeds, magnitude_scale(speeds));
    replace_file(folder / "index.json", index.dump());
  });
}

}  // namespace thalweg
