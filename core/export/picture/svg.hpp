#pragma once

#include <map>
#include <string>

#include "core/export/picture/outlines.hpp"

namespace acklab::exports {

std::string hex_of(Colour colour);  // "#1a2030"
std::string points_of(std::span<const Point> points);

// Letters are drawn as outlines, so that they fit whatever fonts the viewer has. The same words lie
// over them as transparent text, which can be searched and copied.
class SvgSurface final : public PictureSurface {
 public:
  void text(const Box& box, std::string_view text, Font font, Colour colour,
            Anchor anchor) override;
  void fill(const Box& box, Colour colour, float radius) override;
  void polygon(std::span<const Point> clockwise, Colour colour) override;
  void stroke(std::span<const Point> path, const Pen& pen) override;

  std::string file(Point size, std::string_view title) const;

 private:
  void draw_letters(const TextLine& line, Font font, Colour colour);

  std::map<std::string, std::string> outlines_;  // by id
  std::string elements_;
};

}  // namespace acklab::exports
