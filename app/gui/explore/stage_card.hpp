#pragma once

#include "app/gui/stage/scene.hpp"

// Explore's stage, under a row with the scenario's story and what can be done by hand.
namespace acklab::gui {

// What it needs, in pixels, at that width.
float stage_card_height(const Canvas& canvas, const LaneRun& lane, float width);
void draw_stage_card(const Scene& scene, const Rect& card);

// Takes the button off the right of the row.
void draw_enlarge_button(const Canvas& canvas, Chrome& chrome, Enlarged part, Rect& row);

}  // namespace acklab::gui
