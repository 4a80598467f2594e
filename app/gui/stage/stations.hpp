#pragma once

#include "app/gui/stage/layout.hpp"
#include "app/gui/stage/scene.hpp"

namespace acklab::gui {

// A node's name and what it is doing, or a cell for each instance of a large group.
void draw_station(const Scene& scene, const Station& station);
// The last things worth a remark that happened to the actor.
void draw_note(const Scene& scene, const ActorNote& note);

}  // namespace acklab::gui
