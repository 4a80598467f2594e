#include "core/export/picture/outlines.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include <fmt/format.h>

#define STBTT_STATIC
#define STB_TRUETYPE_IMPLEMENTATION
#include <imstb_truetype.h>

#include "core/export/plain_text.hpp"

namespace acklab::exports {
namespace {

constexpr char32_t ellipsis = U'…';
constexpr float baseline_below_middle = 0.35F;  // ems

const stbtt_fontinfo& typeface(Face face) {
  static const auto faces = [] {
    std::array<stbtt_fontinfo, 4> all{};
    for (std::size_t index = 0; index < all.size(); ++index) {
      const std::string_view file = font_file(static_cast<Face>(index));
      stbtt_InitFont(&all.at(index), reinterpret_cast<const unsigned char*>(file.data()), 0);
    }
    return all;
  }();
  return faces.at(static_cast<std::size_t>(face));
}

float scale_of(Font font) {
  return stbtt_ScaleForMappingEmToPixels(&typeface(font.face), font.em);
}

float width_of_letters(std::u32string_view letters, Font font) {
  float width = 0;
  for (const char32_t letter : letters) width += advance_of(letter, font);
  return width;
}

Coverage blank(int left, int top, int right, int bottom) {
  const auto size = static_cast<std::size_t>(right - left) * static_cast<std::size_t>(bottom - top);
  return {left, top, right - left, bottom - top, std::vector<std::uint8_t>(size)};
}

}  // namespace

float advance_of(char32_t letter, Font font) {
  const int glyph = stbtt_FindGlyphIndex(&typeface(font.face), static_cast<int>(letter));
  // A viewer takes a missing letter from another font, where it may be as wide as it is tall.
  if (glyph == 0) return font.em;
  int advance = 0;
  stbtt_GetGlyphHMetrics(&typeface(font.face), glyph, &advance, nullptr);
  return static_cast<float>(advance) * scale_of(font);
}

bool has_letter(char32_t letter, Face face) {
  return stbtt_FindGlyphIndex(&typeface(face), static_cast<int>(letter)) != 0;
}

// A TrueType outline has no cubic curves.
std::string outline_of(char32_t letter, Face face) {
  const float scale = scale_of({face, outline_em});
  const auto point = [scale](int x, int y) {
    return fmt::format("{} {}", std::lround(static_cast<float>(x) * scale),
                       std::lround(static_cast<float>(-y) * scale));
  };
  stbtt_vertex* vertices = nullptr;
  const int count = stbtt_GetCodepointShape(&typeface(face), static_cast<int>(letter), &vertices);
  std::string path;
  for (const stbtt_vertex& vertex : std::span(vertices, static_cast<std::size_t>(count))) {
    if (vertex.type == STBTT_vcurve) {
      path.append("Q").append(point(vertex.cx, vertex.cy)).append(" ");
    } else {
      path += vertex.type == STBTT_vmove ? 'M' : 'L';
    }
    path += point(vertex.x, vertex.y);
  }
  stbtt_FreeShape(&typeface(face), vertices);
  return path;
}

Coverage coverage_of(char32_t letter, Font font, Point on_baseline) {
  const stbtt_fontinfo& face = typeface(font.face);
  const float scale = scale_of(font);
  const float whole = std::floor(on_baseline.x);
  const float shift = on_baseline.x - whole;
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;
  stbtt_GetCodepointBitmapBoxSubpixel(&face, static_cast<int>(letter), scale, scale, shift, 0,
                                      &left, &top, &right, &bottom);
  Coverage coverage = blank(left, top, right, bottom);
  stbtt_MakeCodepointBitmapSubpixel(&face, coverage.pixels.data(), coverage.width, coverage.height,
                                    coverage.width, scale, scale, shift, 0,
                                    static_cast<int>(letter));
  coverage.left += static_cast<int>(whole);
  coverage.top += static_cast<int>(std::lround(on_baseline.y));
  return coverage;
}

Coverage coverage_of(std::span<const std::vector<Point>> polygons) {
  constexpr float far = std::numeric_limits<float>::max();
  Box bounds{far, far, -far, -far};
  for (const std::vector<Point>& polygon : polygons) {
    for (const auto [x, y] : polygon) {
      bounds = {std::min(bounds.left, std::floor(x)), std::min(bounds.top, std::floor(y)),
                std::max(bounds.right, std::floor(x) + 2),
                std::max(bounds.bottom, std::floor(y) + 2)};
    }
  }
  if (bounds.left > bounds.right) return {};
  Coverage coverage = blank(static_cast<int>(bounds.left), static_cast<int>(bounds.top),
                            static_cast<int>(bounds.right), static_cast<int>(bounds.bottom));

  // Its vertices are 16-bit, so each axis is stretched over their whole range.
  constexpr float range = std::numeric_limits<stbtt_vertex_type>::max();
  const Point step{bounds.width() / range, bounds.height() / range};
  std::vector<stbtt_vertex> vertices;
  for (const std::vector<Point>& polygon : polygons) {
    for (const Point& corner : polygon) {
      vertices.push_back(
          {.x = static_cast<stbtt_vertex_type>(std::lround((corner.x - bounds.left) / step.x)),
           .y = static_cast<stbtt_vertex_type>(std::lround((corner.y - bounds.top) / step.y)),
           .type =
               static_cast<unsigned char>(&corner == polygon.data() ? STBTT_vmove : STBTT_vline)});
    }
  }
  stbtt__bitmap bitmap{coverage.width, coverage.height, coverage.width, coverage.pixels.data()};
  stbtt_Rasterize(&bitmap, 1, vertices.data(), static_cast<int>(vertices.size()), step.x, step.y, 0,
                  0, 0, 0, 0, nullptr);
  return coverage;
}

float PictureSurface::width_of(std::string_view text, Font font) const {
  return width_of_letters(letters_of(text), font);
}

TextLine PictureSurface::set_line(const Box& box, std::string_view text, Font font, Anchor anchor) {
  TextLine line{letters_of(text)};
  line.width = width_of_letters(line.letters, font);
  if (line.width > box.width() + 0.5F) {
    line.width += advance_of(ellipsis, font);
    for (; !line.letters.empty() && line.width > box.width(); line.letters.pop_back()) {
      line.width -= advance_of(line.letters.back(), font);
    }
    line.letters.push_back(ellipsis);
  }
  line.start = {anchor == Anchor::left ? box.left : box.centre().x - line.width / 2,
                box.centre().y + font.em * baseline_below_middle};
  return line;
}

}  // namespace acklab::exports
