#include "app/gui/stage/veil.hpp"

#include "app/gui/stage/shelf.hpp"

namespace acklab::gui {

void draw_veiled_box(const Scene& scene, const Rect& box, const std::string& heading) {
  const Canvas& canvas = scene.canvas;
  Rect inside = draw_box(scene, box, heading);
  inside.take_bottom(canvas.u(0.6F));
  const float size = std::clamp(inside.height() / canvas.u(1.5F), 0.9F, 2.6F);
  canvas.text(inside, "?", {Face::bold, size}, canvas.palette().wire, Align::centre);
}

}  // namespace acklab::gui
