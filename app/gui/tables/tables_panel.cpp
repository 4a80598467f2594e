#include "app/gui/tables/tables_panel.hpp"

#include <array>

#include "app/gui/look/widgets.hpp"

namespace acklab::gui {

void TablesPanel::draw(const Scene& scene, Rect area) {
  const Canvas& canvas = scene.canvas;
  Rect controls = area.take_top(canvas.u(control_height));
  area.take_top(canvas.u(0.45F));
  const std::array labels{text::say("tables.page.tables"), text::say("tables.page.sql")};
  if (const auto clicked = segments(canvas, "tables.page", controls.take_left(canvas.u(9.6F)),
                                    labels, static_cast<std::size_t>(page_))) {
    page_ = static_cast<Page>(*clicked);
  }
  controls.take_left(canvas.u(0.7F));
  if (page_ == Page::tables) {
    shelf_.draw(scene, controls, area);
  } else {
    sql_.draw(scene, controls, area);
  }
}

}  // namespace acklab::gui
