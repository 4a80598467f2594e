#pragma once

#include <optional>

#include "app/gui/stage/scene.hpp"

namespace acklab::gui {

// Every lane, as large as they can all be. One that is singled out takes the room, and the others
// shrink to their names and results.
void draw_lane_wall(const Canvas& canvas, Session& session, Chrome& chrome,
                    std::optional<std::size_t> singled_out, Rect area);
void draw_lane_alone(const Canvas& canvas, Session& session, Chrome& chrome, std::size_t lane,
                     const Rect& area);

}  // namespace acklab::gui
