#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "core/export/picture/surface.hpp"

// Letters and polygons as pixels or paths, with no display. All of it is stb_truetype's work.
namespace acklab::exports {

// How much of each pixel a shape covers, from 0 to 255.
struct Coverage {
  int left = 0;
  int top = 0;
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> pixels;
};

float advance_of(char32_t letter, Font font);
bool has_letter(char32_t letter, Face face);
// SVG path data, in an em of `outline_em` with y downwards from the baseline. Empty for a space.
inline constexpr float outline_em = 1000;
std::string outline_of(char32_t letter, Face face);
Coverage coverage_of(char32_t letter, Font font, Point on_baseline);
// Polygons that overlap must turn the same way.
Coverage coverage_of(std::span<const std::vector<Point>> polygons);

struct TextLine {
  std::u32string letters;
  Point start;  // on the baseline
  float width = 0;
};

// A surface that sets text in the embedded fonts, so that every kind of picture has one layout.
class PictureSurface : public Surface {
 public:
  float width_of(std::string_view text, Font font) const final;

 protected:
  static TextLine set_line(const Box& box, std::string_view text, Font font, Anchor anchor);
};

}  // namespace acklab::exports
