#include "core/export/web/paint.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/export/picture/diagram.hpp"
#include "core/export/picture/svg.hpp"
#include "core/export/plain_text.hpp"

namespace acklab::exports {
namespace {

constexpr auto tone_names =
    std::to_array<std::string_view>({"neutral", "accent", "good", "duplicate", "danger", "late"});

using NamedColour = std::pair<std::string, Colour>;

std::vector<NamedColour> named_colours(const Palette& palette) {
  std::vector<NamedColour> colours{{"page", palette.page},
                                   {"card", palette.card},
                                   {"inset", palette.inset},
                                   {"border", palette.border},
                                   {"wire", palette.wire},
                                   {"ink", palette.ink},
                                   {"muted", palette.muted},
                                   {"on-strong", palette.on_strong},
                                   {"lifeline", lifeline_colour(palette)}};
  for (std::size_t index = 0; index < tone_names.size(); ++index) {
    colours.emplace_back(tone_names.at(index), palette.tones.at(index).strong);
    colours.emplace_back(fmt::format("{}-tint", tone_names.at(index)),
                         palette.tones.at(index).tint);
  }
  return colours;
}

std::string css_of(Colour colour) {
  static const std::vector<NamedColour> known = named_colours(PageSurface::palette());
  const auto found = std::ranges::find(known, colour, &NamedColour::second);
  return found == known.end() ? "currentColor" : "var(--" + found->first + ")";
}

}  // namespace

std::string colour_variables(Theme theme) {
  std::string rules;
  for (const auto& [name, colour] : named_colours(palette_of(theme))) {
    rules += fmt::format("--{}:{};", name, hex_of(colour));
  }
  return rules;
}

std::string toned(std::string_view selector, Tone tone) {
  return fmt::format("{}.{}", selector, tone_names.at(static_cast<std::size_t>(tone)));
}

Html symbol_sheet() {
  constexpr Colour nameless = 0;
  PageSurface surface;
  Html symbols;
  for (std::size_t mark = 1; mark < analysis::sequence::mark_count; ++mark) {
    paint_symbol(surface, static_cast<Mark>(mark), {12, 12}, 20, nameless);
    symbols += element("symbol", surface.take(),
                       {{"id", fmt::format("mark-{}", mark)}, {"viewBox", "0 0 24 24"}});
  }
  return element("svg.sheet", symbols, {{"aria-hidden", "true"}});
}

Html symbol(Mark mark) {
  if (mark == Mark::none) return {};
  return element("svg.icon",
                 element("use", {}, {{"href", fmt::format("#mark-{}", static_cast<int>(mark))}}),
                 {{"aria-hidden", "true"}});
}

Html icon_button(const std::string& name, const std::string& label) {
  return element("button.round.scripted",
                 element("svg.icon", element("use", {}, {{"href", "#icon-" + name}}),
                         {{"aria-hidden", "true"}}),
                 {{"id", name}, {"type", "button"}, {"title", label}, {"aria-label", label}});
}

// In the dark one, no two colours that mean different things are equal.
const Palette& PageSurface::palette() {
  return palette_of(Theme::dark);
}

void PageSurface::text(const Box& box, std::string_view text, Font font, Colour colour,
                       Anchor anchor) {
  constexpr std::array selectors{"text", "text", "text.bold", "text.mono"};
  const TextLine line = set_line(box, text, font, anchor);
  const bool is_centred = anchor == Anchor::centre;
  elements_ +=
      element(selectors.at(static_cast<std::size_t>(font.face)), utf8_of(line.letters),
              {{"x", fmt::format("{:.0f}", line.start.x + (is_centred ? line.width / 2 : 0))},
               {"y", fmt::format("{:.0f}", line.start.y)},
               {"text-anchor", is_centred ? "middle" : "start"},
               {"font-size", fmt::format("{:.1f}", font.em)},
               {"style", "fill:" + css_of(colour)}});
}

void PageSurface::fill(const Box& box, Colour colour, float radius) {
  elements_ += Html::trusted(fmt::format(
      R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" rx="{:.1f}" style="fill:{}"/>)",
      box.left, box.top, box.width(), box.height(), radius, css_of(colour)));
}

void PageSurface::polygon(std::span<const Point> clockwise, Colour colour) {
  elements_ += Html::trusted(fmt::format(R"(<polygon points="{}" style="fill:{}"/>)",
                                         points_of(clockwise), css_of(colour)));
}

void PageSurface::stroke(std::span<const Point> path, const Pen& pen) {
  const std::string dashes =
      pen.dash > 0 ? fmt::format(R"( stroke-dasharray="{:.1f} {:.1f}")", pen.dash, pen.gap()) : "";
  elements_ += Html::trusted(
      fmt::format(R"(<polyline points="{}" style="stroke:{}" stroke-width="{:.2f}"{}/>)",
                  points_of(path), css_of(pen.colour), pen.thickness, dashes));
}

}  // namespace acklab::exports
