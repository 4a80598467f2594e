#include "core/export/picture/bitmap.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/export/picture/png_file.hpp"

namespace acklab::exports {
namespace {

constexpr unsigned channels = 3;
constexpr unsigned opaque = 255;

std::vector<Point> rounded(const Box& box, float radius) {
  constexpr int steps = 8;  // in a corner
  const Box centres = box.inset(radius, radius);
  std::vector<Point> corners;
  int step = 0;
  for (const Point centre :
       {Point{centres.right, centres.bottom}, Point{centres.left, centres.bottom},
        Point{centres.left, centres.top}, Point{centres.right, centres.top}}) {
    for (int part = 0; part <= steps; ++part) {
      const float angle = static_cast<float>(step + part) * std::numbers::pi_v<float> / (2 * steps);
      corners.push_back(centre + Point{std::cos(angle), std::sin(angle)} * radius);
    }
    step += steps;
  }
  return corners;
}

std::vector<Point> thickened(Point from, Point to, float thickness) {
  const Point along = (to - from) * (thickness / 2 / distance(from, to));
  const Point across{along.y, -along.x};
  return {from + across, to + across, to - across, from - across};
}

}  // namespace

Bitmap::Bitmap(Point size, float scale)
    : scale_(scale),
      width_(static_cast<int>(std::lround(size.x * scale))),
      height_(static_cast<int>(std::lround(size.y * scale))),
      rgb_(offset_of(0, height_)) {}

std::size_t Bitmap::offset_of(int x, int y) const {
  return channels * (static_cast<std::size_t>(y) * static_cast<std::size_t>(width_) +
                     static_cast<std::size_t>(x));
}

Colour Bitmap::pixel(int x, int y) const {
  const std::uint8_t* rgb = &rgb_[offset_of(x, y)];
  return rgb[0] | (Colour{rgb[1]} << 8U) | (Colour{rgb[2]} << 16U) | (opaque << 24U);
}

void Bitmap::blend(int x, int y, Colour colour, unsigned coverage) {
  if (x < 0 || x >= width_ || y < 0 || y >= height_) return;
  std::uint8_t* rgb = &rgb_[offset_of(x, y)];
  for (unsigned channel = 0; channel < channels; ++channel) {
    const unsigned ink = (colour >> (8 * channel)) & 0xFFU;
    rgb[channel] =
        static_cast<std::uint8_t>((ink * coverage + rgb[channel] * (opaque - coverage)) / opaque);
  }
}

void Bitmap::paint(const Coverage& coverage, Colour colour) {
  const std::uint8_t* next = coverage.pixels.data();
  for (int y = 0; y < coverage.height; ++y) {
    for (int x = 0; x < coverage.width; ++x, ++next) {
      if (*next != 0) blend(coverage.left + x, coverage.top + y, colour, *next);
    }
  }
}

void Bitmap::paint(std::vector<std::vector<Point>> polygons, Colour colour) {
  for (std::vector<Point>& polygon : polygons) {
    for (Point& corner : polygon) corner = corner * scale_;
  }
  paint(coverage_of(polygons), colour);
}

void Bitmap::text(const Box& box, std::string_view text, Font font, Colour colour, Anchor anchor) {
  const TextLine line = set_line(box, text, font, anchor);
  font.em *= scale_;
  Point pen = line.start * scale_;
  for (const char32_t letter : line.letters) {
    paint(coverage_of(letter, font, pen), colour);
    pen.x += advance_of(letter, font);
  }
}

void Bitmap::fill(const Box& box, Colour colour, float radius) {
  if (radius > 0) return paint({rounded(box, radius)}, colour);
  // Square boxes are the page and its lifelines, which are large and look best on whole pixels.
  const auto edge = [this](float place, int most) {
    return std::clamp(static_cast<int>(std::lround(place * scale_)), 0, most);
  };
  const int left = edge(box.left, width_);
  const int right = edge(box.right, width_);
  const int top = edge(box.top, height_);
  const int bottom = edge(box.bottom, height_);
  if (left >= right || top >= bottom) return;
  for (int x = left; x < right; ++x) blend(x, top, colour, opaque);
  for (int y = top + 1; y < bottom; ++y) {
    std::copy(rgb_.data() + offset_of(left, top), rgb_.data() + offset_of(right, top),
              rgb_.data() + offset_of(left, y));
  }
}

void Bitmap::polygon(std::span<const Point> clockwise, Colour colour) {
  paint({{clockwise.begin(), clockwise.end()}}, colour);
}

void Bitmap::stroke(std::span<const Point> path, const Pen& pen) {
  std::vector<std::vector<Point>> pieces;
  for (std::size_t index = 1; index < path.size(); ++index) {
    const Point from = path[index - 1];
    for (const auto& [start, end] : dashes_of(from, path[index], pen)) {
      pieces.push_back(thickened(start, end, pen.thickness));
    }
    if (index == 1) continue;
    const float radius = pen.thickness / 2;
    pieces.push_back(rounded(Box{from.x, from.y, from.x, from.y}.inset(-radius, -radius), radius));
  }
  paint(std::move(pieces), pen.colour);
}

void Bitmap::save_png(const std::string& path) const {
  exports::save_png(path, rgb_, width_, FirstRow::top);
}

}  // namespace acklab::exports
