#pragma once

#include "app/gui/stage/layout.hpp"
#include "app/gui/stage/scene.hpp"

namespace acklab::gui {

// A lane's nodes, places and packets at the cursor. The area must be at least `narrow_stage_width`
// by `stage_height` of the canvas's units.
void draw_stage(const Scene& scene, const Rect& area);

}  // namespace acklab::gui
