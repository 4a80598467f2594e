#pragma once

#include <string>

#include "core/export/picture/outlines.hpp"

namespace acklab::exports {

// Draws in memory, with no display and no OpenGL.
class Bitmap final : public PictureSurface {
 public:
  // It has `scale` pixels for each one that it is told to draw.
  Bitmap(Point size, float scale);

  void text(const Box& box, std::string_view text, Font font, Colour colour,
            Anchor anchor) override;
  void fill(const Box& box, Colour colour, float radius) override;
  void polygon(std::span<const Point> clockwise, Colour colour) override;
  void stroke(std::span<const Point> path, const Pen& pen) override;

  Colour pixel(int x, int y) const;
  void save_png(const std::string& path) const;  // throws CannotSave

 private:
  std::size_t offset_of(int x, int y) const;
  void blend(int x, int y, Colour colour, unsigned coverage);
  void paint(const Coverage& coverage, Colour colour);
  void paint(std::vector<std::vector<Point>> polygons, Colour colour);

  float scale_;
  int width_;
  int height_;
  std::vector<std::uint8_t> rgb_;
};

}  // namespace acklab::exports
