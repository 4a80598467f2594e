#pragma once

#include <string_view>
#include <vector>

#include "core/analysis/sequence/sequence.hpp"
#include "core/export/picture/surface.hpp"

// The shapes that a diagram and its legend are made of.
namespace acklab::exports {

using analysis::sequence::Mark;

// A part of a symbol, in a square from -1 to 1: a line, or with no weight a filled shape.
struct Figure {
  std::vector<Point> points;
  float weight = 0;
};

Tone tone_of(Mark mark);
// The window's icons for faults and harms are these too.
std::vector<Figure> figures_of(Mark mark);
// Within a square of side `size`. Nothing for Mark::none.
void paint_symbol(Surface& surface, Mark mark, Point centre, float size, Colour colour);
void paint_arrow(Surface& surface, Point from, Point to, const Pen& pen, float em);

// Words, after their mark's symbol if it has one.
struct Label {
  std::string_view words;
  Font font;
  Mark mark = Mark::none;

  float symbol_width() const { return mark == Mark::none ? 0 : font.em * 1.25F; }
  float width_on(const Surface& surface) const {
    return symbol_width() + surface.width_of(words, font);
  }
  void paint(Surface& surface, const Box& box, Colour colour) const;  // centred
};

}  // namespace acklab::exports
