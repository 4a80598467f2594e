#pragma once

#include "core/export/picture/outlines.hpp"
#include "core/export/picture/symbols.hpp"
#include "core/export/web/html.hpp"

// The window's colours and shapes, for a page.
namespace acklab::exports {

// "--card:#ffffff;--ink:#1a2030;…"
std::string colour_variables(Theme theme);
// "span.chip" becomes "span.chip.danger".
std::string toned(std::string_view selector, Tone tone);

// Every mark, once for the page. `symbol` refers to it, and is nothing for Mark::none.
Html symbol_sheet();
Html symbol(Mark mark);
// `name` is the button's id, and its picture in assets/player/icons.svg. It needs the scripts.
Html icon_button(const std::string& name, const std::string& label);

// SVG whose colours are the page's variables, so that it follows the theme.
class PageSurface final : public PictureSurface {
 public:
  // Paint in this, whose colours it knows by name.
  static const Palette& palette();

  void text(const Box& box, std::string_view text, Font font, Colour colour,
            Anchor anchor) override;
  void fill(const Box& box, Colour colour, float radius) override;
  void polygon(std::span<const Point> clockwise, Colour colour) override;
  void stroke(std::span<const Point> path, const Pen& pen) override;

  // All that was painted since the last call.
  Html take() { return std::exchange(elements_, {}); }

 private:
  Html elements_;
};

}  // namespace acklab::exports
