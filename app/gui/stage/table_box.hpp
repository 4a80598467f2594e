#pragma once

#include "app/gui/stage/scene.hpp"

namespace acklab::gui {

// A group's effects in the order that they happened, and beside them what left no row.
void draw_table_box(const Scene& scene, const Rect& box, scenario::GroupId group);

}  // namespace acklab::gui
