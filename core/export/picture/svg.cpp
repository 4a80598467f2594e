#include "core/export/picture/svg.hpp"

#include <fmt/format.h>

#include "core/export/plain_text.hpp"

namespace acklab::exports {
namespace {

std::string escaped(std::u32string_view letters) {
  std::string text;
  for (const char byte : utf8_of(letters)) {
    if (byte == '<' || byte == '>' || byte == '&') {
      text += fmt::format("&#{};", static_cast<int>(byte));
    } else {
      text += byte;
    }
  }
  return text;
}

std::string hex(Colour colour) {
  return fmt::format("#{:02x}{:02x}{:02x}", colour & 0xFFU, (colour >> 8U) & 0xFFU,
                     (colour >> 16U) & 0xFFU);
}

std::string listed(std::span<const Point> points) {
  std::string list;
  for (const auto [x, y] : points)
    list += fmt::format("{}{:.2f},{:.2f}", list.empty() ? "" : " ", x, y);
  return list;
}

std::string_view face_attribute(Face face) {
  switch (face) {
    case Face::medium:
      return R"( font-weight="500")";
    case Face::bold:
      return R"( font-weight="600")";
    case Face::mono:
      return R"( font-family="'Source Code Pro', Menlo, Consolas, monospace")";
    default:
      return {};
  }
}

}  // namespace

void SvgSurface::text(const Box& box, std::string_view text, Font font, Colour colour,
                      Anchor anchor) {
  const TextLine line = set_line(box, text, font, anchor);
  const bool is_centred = anchor == Anchor::centre;
  elements_ +=
      fmt::format(R"(<text x="{:.1f}" y="{:.1f}" font-size="{:.1f}" fill="{}"{}{}>{}</text>)"
                  "\n",
                  is_centred ? box.centre().x : box.left, line.start.y, font.em, hex(colour),
                  face_attribute(font.face), is_centred ? R"( text-anchor="middle")" : "",
                  escaped(line.letters));
}

void SvgSurface::fill(const Box& box, Colour colour, float radius) {
  elements_ += fmt::format(
      R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" rx="{:.1f}" fill="{}"/>)"
      "\n",
      box.left, box.top, box.width(), box.height(), radius, hex(colour));
}

void SvgSurface::polygon(std::span<const Point> clockwise, Colour colour) {
  elements_ +=
      fmt::format("<polygon points=\"{}\" fill=\"{}\"/>\n", listed(clockwise), hex(colour));
}

void SvgSurface::stroke(std::span<const Point> path, const Pen& pen) {
  const std::string dashes =
      pen.dash > 0 ? fmt::format(R"( stroke-dasharray="{:.1f} {:.1f}")", pen.dash, pen.gap()) : "";
  elements_ +=
      fmt::format(R"(<polyline points="{}" fill="none" stroke="{}" stroke-width="{:.2f}"{}/>)"
                  "\n",
                  listed(path), hex(pen.colour), pen.thickness, dashes);
}

// The fonts that stand in for IBM Plex Sans are about as wide as it is.
std::string SvgSurface::file(Point size, std::string_view title) const {
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0:.0f}" height="{1:.0f}" )"
      R"(viewBox="0 0 {0:.0f} {1:.0f}" role="img" stroke-linejoin="round" )"
      R"(font-family="'IBM Plex Sans', Helvetica, Arial, 'Liberation Sans', sans-serif">)"
      "\n<title>{2}</title>\n{3}</svg>\n",
      size.x, size.y, escaped(letters_of(title)), elements_);
}

}  // namespace acklab::exports
