#pragma once

#include "app/gui/stage/scene.hpp"

// How a lane stands at the cursor. Like the report's top level, it is about the last group.
namespace acklab::gui {

inline constexpr float scoreboard_width = 18.8F;  // of each part, in units

void draw_money(const Scene& scene, const Rect& area);
void draw_counts(const Scene& scene, const Rect& area);

}  // namespace acklab::gui
