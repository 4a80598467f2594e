#pragma once

#include "app/gui/look/canvas.hpp"
#include "app/gui/session/session.hpp"

namespace acklab::gui {

// The faults and then the actions, in plain words, each with a button that removes it.
class PlanList {
 public:
  PlanList(const Canvas& canvas, Session& session, float width, Type type);

  float height() const;
  // Only what overlaps the view is drawn.
  void draw(Rect area, const Rect& view) const;

 private:
  struct Item;

  Item item(std::size_t index) const;
  float height_of(std::size_t index) const;
  void draw_item(std::size_t index, Rect box) const;

  const Canvas* canvas_;
  Session* session_;
  const Comparison* comparison_;
  float text_width_;
  Type type_;
  std::size_t count_;
};

}  // namespace acklab::gui
