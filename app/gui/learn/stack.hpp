#pragma once

#include <functional>
#include <string>
#include <vector>

#include "app/gui/learn/rich_text.hpp"
#include "app/gui/learn/wishes.hpp"
#include "app/gui/look/widgets.hpp"

namespace acklab::gui {

std::vector<Span> plain_spans(std::string words);

// Blocks one under another. All are measured before any is drawn, so that their box can suit them.
class Stack {
 public:
  // A click on a term in any of its texts becomes a wish.
  Stack(const Canvas& canvas, float width, Wishes& wishes)
      : canvas_(&canvas), width_(width), wishes_(&wishes) {}

  const Canvas& canvas() const { return *canvas_; }
  float width() const { return width_; }
  float height() const { return height_; }

  void add(float height, std::function<void(Rect)> draw);
  void gap(float units) { height_ += canvas_->u(units); }
  void caption(std::string words);
  void text(const std::vector<Span>& spans, Type type, ImU32 colour);
  // On a tint, under a heading with its icon.
  void notice(Icon icon, std::string heading, const std::vector<Span>& spans, Type type, Tone tone);
  void button(const Button& button, std::function<void()> act);

  void draw(ImVec2 corner) const;

 private:
  struct Block {
    float top = 0;
    float height = 0;
    std::function<void(Rect)> draw;
  };

  std::function<void(Rect)> writer(RichText text, ImU32 colour) const;

  const Canvas* canvas_;
  float width_;
  Wishes* wishes_;
  float height_ = 0;
  std::vector<Block> blocks_;
};

}  // namespace acklab::gui
