#pragma once

#include "app/gui/look/canvas.hpp"
#include "core/export/picture/surface.hpp"

namespace acklab::gui {

inline Rect rect_of(const exports::Box& box) {
  return {box.left, box.top, box.right, box.bottom};
}

// Lets what draws exported pictures draw in the window.
class CanvasSurface final : public exports::Surface {
 public:
  explicit CanvasSurface(const Canvas& canvas) : canvas_(&canvas) {}

  float width_of(std::string_view text, exports::Font font) const override;
  void text(const exports::Box& box, std::string_view text, exports::Font font, ImU32 colour,
            exports::Anchor anchor) override;
  void fill(const exports::Box& box, ImU32 colour, float radius) override;
  void polygon(std::span<const exports::Point> clockwise, ImU32 colour) override;
  void stroke(std::span<const exports::Point> path, const exports::Pen& pen) override;

 private:
  Type type_of(exports::Font font) const { return {font.face, font.em / canvas_->u(1)}; }

  const Canvas* canvas_;
};

}  // namespace acklab::gui
