#pragma once

#include "app/gui/stage/scene.hpp"

namespace acklab::gui {

// Makes the box show the node's state on hover, and open the by-hand menu on a click. Call it after
// drawing what stands in the box, which takes the pointer first.
void touch_node(const Scene& scene, const Rect& box, sim::NodeId node, float rounding_units);

}  // namespace acklab::gui
