#pragma once

#include <string>
#include <vector>

#include "core/export/heading.hpp"
#include "core/export/picture/diagram.hpp"

namespace acklab::exports {

// A whole diagram on one page, between its heading and its legend.
class Poster {
 public:
  // `ruler` measures text as the surface that it is painted on will.
  Poster(const Layout& layout, const Heading& heading, Theme theme, const Surface& ruler);

  Point size() const { return size_; }
  void paint(Surface& surface) const;

 private:
  struct Text {
    Box box;
    std::string words;
    Font font;
    Colour colour;
  };

  // A symbol of the legend, or for Mark::none an arrow.
  struct Sample {
    Point centre;
    Mark mark;
    bool is_dashed;
  };

  void add_paragraph(std::string_view words, Font font, Colour colour, const Surface& ruler);
  void add_legend(const Surface& ruler);

  const Palette* palette_;
  Point size_;  // its height grows as parts are added
  Viewport view_;
  std::vector<float> head_tops_;
  std::vector<float> rules_;
  std::vector<Text> texts_;
  std::vector<Sample> samples_;
};

}  // namespace acklab::exports
