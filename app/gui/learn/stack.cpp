#include "app/gui/learn/stack.hpp"

#include <utility>

#include "app/gui/look/fields.hpp"

namespace acklab::gui {

std::vector<Span> plain_spans(std::string words) {
  return {{Style::plain, std::move(words)}};
}

void Stack::add(float height, std::function<void(Rect)> draw) {
  blocks_.push_back({height_, height, std::move(draw)});
  height_ += height;
}

void Stack::caption(std::string words) {
  add(canvas_->u(1.7F), [canvas = canvas_, words = std::move(words)](Rect box) {
    draw_caption(*canvas, box, words);
  });
}

std::function<void(Rect)> Stack::writer(RichText text, ImU32 colour) const {
  return [text = std::move(text), colour, wishes = wishes_,
          id = "text." + std::to_string(blocks_.size())](Rect box) {
    if (auto term = text.draw(id, box.min(), colour)) wishes->term = std::move(term);
  };
}

void Stack::text(const std::vector<Span>& spans, Type type, ImU32 colour) {
  RichText text(*canvas_, spans, type, width_);
  const float height = text.height();
  add(height, writer(std::move(text), colour));
}

void Stack::notice(Icon icon, std::string heading, const std::vector<Span>& spans, Type type,
                   Tone tone) {
  const ImVec2 padding = ImVec2(0.8F, 0.55F) * canvas_->u(1);
  const float heading_height = canvas_->u(type.size * 1.6F);
  RichText text(*canvas_, spans, type, width_ - 2 * padding.x);
  const float height = heading_height + text.height() + 2 * padding.y;
  add(height, [=, canvas = canvas_, heading = std::move(heading),
               write = writer(std::move(text), canvas_->palette().ink)](Rect box) {
    canvas->fill(box, canvas->tint(tone), 0.6F);
    box = box.inset(padding.x, padding.y);
    icon_and_text(*canvas, box.take_top(heading_height), icon, heading, {Face::bold, type.size},
                  canvas->strong(tone), Align::left);
    write(box);
  });
}

void Stack::button(const Button& button, std::function<void()> act) {
  add(canvas_->u(control_height + 0.2F),
      [canvas = canvas_, button, act = std::move(act)](Rect box) {
        if (press(*canvas, box, button)) act();
      });
}

void Stack::draw(ImVec2 corner) const {
  for (const Block& block : blocks_) {
    block.draw(Rect::at(corner + ImVec2(0, block.top), {width_, block.height}));
  }
}

}  // namespace acklab::gui
