#include "app/gui/sequence/canvas_surface.hpp"

#include <array>

namespace acklab::gui {
namespace {

using exports::Point;

ImDrawList& trace(std::span<const Point> path) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  for (const auto [x, y] : path) list.PathLineTo({x, y});
  return list;
}

}  // namespace

float CanvasSurface::width_of(std::string_view text, exports::Font font) const {
  return canvas_->width_of(text, type_of(font));
}

void CanvasSurface::text(const exports::Box& box, std::string_view text, exports::Font font,
                         ImU32 colour, exports::Anchor anchor) {
  const Rect room = rect_of(box);
  if (!ImGui::IsRectVisible(room.min(), room.max())) return;
  canvas_->text(room, text, type_of(font), colour,
                anchor == exports::Anchor::left ? Align::left : Align::centre);
}

void CanvasSurface::fill(const exports::Box& box, ImU32 colour, float radius) {
  canvas_->fill(rect_of(box), colour, radius / canvas_->u(1));
}

void CanvasSurface::polygon(std::span<const Point> clockwise, ImU32 colour) {
  trace(clockwise).PathFillConcave(colour);
}

void CanvasSurface::stroke(std::span<const Point> path, const exports::Pen& pen) {
  const float thickness = std::max(1.0F, pen.thickness);
  if (pen.dash == 0) return trace(path).PathStroke(pen.colour, 0, thickness);
  for (std::size_t index = 1; index < path.size(); ++index) {
    for (const auto& [from, to] : dashes_of(path[index - 1], path[index], pen)) {
      trace(std::array{from, to}).PathStroke(pen.colour, 0, thickness);
    }
  }
}

}  // namespace acklab::gui
