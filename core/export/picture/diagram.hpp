#pragma once

#include <optional>

#include "core/analysis/sequence/layout.hpp"
#include "core/export/picture/symbols.hpp"

// Draws a sequence diagram, the same for the window and for pictures.
namespace acklab::exports {

using analysis::sequence::Depth;
using analysis::sequence::Layout;
using analysis::sequence::Row;

inline constexpr float heads_height = 2.3F;  // ems
// A letter that the embedded fonts lack is set in the viewer's own, which may be wider.
inline constexpr float slack = 1.08F;

// Which part of a layout is shown, where and how large.
struct Viewport {
  const Layout* layout = nullptr;
  Box box;  // below the heads
  float em = 0;
  float gutter = 0;  // for the times, at the left of the box
  float column_width = 0;
  float scrolled_right = 0;
  double scrolled_down = 0;  // a depth

  float x_of(std::size_t column) const;
  float y_of(Depth depth) const;
  Depth depth_at(float y) const;
  std::span<const Row> rows() const;
  // Of an arrow or note with its words: what lights up under the pointer, and takes its click.
  Box box_of(const Row& row, const Surface& surface) const;
};

float gutter_for(const Layout& layout, const Surface& surface, float em);
// The narrowest in which the row's words are whole.
float column_width_for(const Layout& layout, const Row& row, const Surface& surface, float em);
Font head_font(float em);
Colour lifeline_colour(const Palette& palette);
// In which the words of every row and head are whole, within reason.
float fitting_column_width(const Layout& layout, const Surface& ruler, float em);

struct Attention {
  sim::Instant now = sim::never;  // what is later is faint
  scenario::MessageId selected;
  const Row* hovered_row = nullptr;
  std::optional<std::size_t> hovered_column;
};

class DiagramPainter {
 public:
  DiagramPainter(Surface& surface, const Viewport& view, const Palette& palette,
                 const Attention& attention = {});

  // These two move with `scrolled_right`.
  void paint_heads(float top) const;
  void paint_columns() const;
  // The times and the folds, which stay in place.
  void paint_clock() const;

 private:
  struct Ink {
    Colour line;
    Colour words;
    Colour tint;
    bool is_heavy;
  };

  Colour dimmed(Colour colour, bool is_to_come) const;
  Ink ink_of(const Row& row) const;
  void paint_lifeline(std::size_t column) const;
  void paint_stretch(float x, float top, float bottom, analysis::sequence::Outage outage,
                     bool is_to_come) const;
  void paint_note(const Box& room, const Label& label, const Ink& ink) const;
  void paint_arrow_row(const Row& row) const;
  void paint_traveller(const analysis::sequence::Item& item, Point from, Point to,
                       Colour colour) const;

  Surface* surface_;
  Viewport view_;
  const Palette* palette_;
  Attention attention_;
  float em_;
  float now_y_;
};

}  // namespace acklab::exports
