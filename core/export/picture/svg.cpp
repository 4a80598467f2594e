#include "core/export/picture/svg.hpp"

#include <algorithm>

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

std::string hex_of(Colour colour) {
  return fmt::format("#{:02x}{:02x}{:02x}", colour & 0xFFU, (colour >> 8U) & 0xFFU,
                     (colour >> 16U) & 0xFFU);
}

std::string points_of(std::span<const Point> points) {
  std::string list;
  for (const auto [x, y] : points)
    list += fmt::format("{}{:.2f},{:.2f}", list.empty() ? "" : " ", x, y);
  return list;
}

void SvgSurface::text(const Box& box, std::string_view text, Font font, Colour colour,
                      Anchor anchor) {
  const TextLine line = set_line(box, text, font, anchor);
  // A line with a letter that the embedded font lacks is left to the viewer's fonts.
  const bool is_drawn = std::ranges::all_of(
      line.letters, [&](char32_t letter) { return has_letter(letter, font.face); });
  if (is_drawn) draw_letters(line, font, colour);
  elements_ += fmt::format(
      R"(<text x="{:.1f}" y="{:.1f}" font-size="{:.1f}" textLength="{:.1f}" {}{}>{}</text>)"
      "\n",
      line.start.x, line.start.y, font.em, line.width,
      is_drawn ? R"(fill-opacity="0")" : fmt::format(R"(fill="{}")", hex_of(colour)),
      face_attribute(font.face), escaped(line.letters));
}

void SvgSurface::draw_letters(const TextLine& line, Font font, Colour colour) {
  elements_ +=
      fmt::format(R"svg(<g fill="{}" transform="translate({:.1f} {:.1f}) scale({:.6f})">)svg",
                  hex_of(colour), line.start.x, line.start.y, font.em / outline_em);
  float x = 0;
  for (const char32_t letter : line.letters) {
    const auto [entry, is_new] = outlines_.try_emplace(
        fmt::format("f{}-{:x}", static_cast<int>(font.face), static_cast<std::uint32_t>(letter)));
    if (is_new) entry->second = outline_of(letter, font.face);
    if (!entry->second.empty()) {
      elements_ += fmt::format(R"(<use xlink:href="#{}" x="{:.0f}"/>)", entry->first, x);
    }
    x += advance_of(letter, {font.face, outline_em});
  }
  elements_ += "</g>\n";
}

void SvgSurface::fill(const Box& box, Colour colour, float radius) {
  elements_ += fmt::format(
      R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" rx="{:.1f}" fill="{}"/>)"
      "\n",
      box.left, box.top, box.width(), box.height(), radius, hex_of(colour));
}

void SvgSurface::polygon(std::span<const Point> clockwise, Colour colour) {
  elements_ +=
      fmt::format("<polygon points=\"{}\" fill=\"{}\"/>\n", points_of(clockwise), hex_of(colour));
}

void SvgSurface::stroke(std::span<const Point> path, const Pen& pen) {
  const std::string dashes =
      pen.dash > 0 ? fmt::format(R"( stroke-dasharray="{:.1f} {:.1f}")", pen.dash, pen.gap()) : "";
  elements_ +=
      fmt::format(R"(<polyline points="{}" fill="none" stroke="{}" stroke-width="{:.2f}"{}/>)"
                  "\n",
                  points_of(path), hex_of(pen.colour), pen.thickness, dashes);
}

std::string SvgSurface::file(Point size, std::string_view title) const {
  std::string letters;
  for (const auto& [id, path] : outlines_) {
    if (!path.empty()) letters += fmt::format("<path id=\"{}\" d=\"{}\"/>\n", id, path);
  }
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" )"
      R"(width="{0:.0f}" height="{1:.0f}" )"
      R"(viewBox="0 0 {0:.0f} {1:.0f}" role="img" stroke-linejoin="round" )"
      R"(font-family="'IBM Plex Sans', Helvetica, Arial, 'Liberation Sans', sans-serif">)"
      "\n<title>{2}</title>\n<defs>\n{3}</defs>\n{4}</svg>\n",
      size.x, size.y, escaped(letters_of(title)), letters, elements_);
}

}  // namespace acklab::exports
