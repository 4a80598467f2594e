#pragma once

#include "app/gui/stage/scene.hpp"

namespace acklab::gui {

// What a read of the lake costs at the cursor, and a projection to a year of such files.
void draw_cost_panel(const Scene& scene, const Rect& box);

}  // namespace acklab::gui
