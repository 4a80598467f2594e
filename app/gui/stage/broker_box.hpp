#pragma once

#include "app/gui/stage/scene.hpp"

// One box for all of a run's brokers and its controller, with a row for each log or queue.
namespace acklab::gui {

// The least, in units.
float broker_box_width(const messaging::Topology& topology);
float broker_box_height(const messaging::Topology& topology);

void draw_broker_box(const Scene& scene, const Rect& box);

}  // namespace acklab::gui
