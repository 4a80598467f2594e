#pragma once

#include "app/gui/stage/scene.hpp"

// One box for all of a run's brokers and its controller, with a row for each log or queue.
namespace acklab::gui {

float broker_box_height(const messaging::Topology& topology);  // the least, in units
void draw_broker_box(const Scene& scene, const Rect& box);

}  // namespace acklab::gui
