#pragma once

#include <vector>

#include "app/gui/look/canvas.hpp"
#include "app/gui/session/comparison.hpp"
#include "core/course/lessons/target.hpp"

namespace acklab::gui {

// Where a frame has drawn what a step points at, in each lane that has it. Empty if it is out of
// sight. `lane` is the one that the step speaks of.
std::vector<Rect> find_on_screen(const course::Target& target, const LaneRun& lane,
                                 const Transcript& drawn);

}  // namespace acklab::gui
