#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "app/gui/look/canvas.hpp"
#include "core/course/text.hpp"

namespace acklab::gui {

using course::Span;
using course::Style;

// Wrapped text in several faces, whose terms can be clicked.
class RichText {
 public:
  RichText(const Canvas& canvas, std::span<const Span> spans, Type type, float width);

  float height() const { return height_; }
  // Returns the term that was clicked. Its control is "ID.term.NAME".
  std::optional<std::string> draw(const std::string& id, ImVec2 corner, ImU32 colour) const;

 private:
  // As much of a span as stands on one line.
  struct Piece {
    Span span;
    ImVec2 place;
  };

  Type type_of(Style style) const;
  float width_of(const Span& span) const;
  void place(std::span<const Span> word, bool after_space);
  void append(const Span& part);
  void break_line(float lines);

  const Canvas* canvas_;
  Type type_;
  float width_;
  float line_;
  std::vector<Piece> pieces_;
  ImVec2 pen_;
  float height_ = 0;
};

}  // namespace acklab::gui
