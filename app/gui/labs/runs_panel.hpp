#pragma once

#include "app/gui/stage/scene.hpp"

namespace acklab::gui {

// The runs and their tries on a timeline, over the revenue that a reader sees against the truth.
void draw_runs_panel(const Scene& scene, Rect area);

}  // namespace acklab::gui
