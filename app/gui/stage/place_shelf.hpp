#pragma once

#include "app/gui/stage/shelf.hpp"

namespace acklab::gui {

// Fitted to a whole run's copies if they fit, and otherwise to the most that are there at once.
Shelf shelf_for(const Scene& scene, const Rect& area, sim::PlaceId place,
                float tallest = any_height);

// That of the fullest lane on show. Chips of its own size would tell which lane has copies to come.
float chip_height_for_all_lanes(const Scene& scene, const Rect& area, sim::PlaceId place);

// The copies in a log, a queue or an outbox, with each group's committed offset in a log.
void draw_place(const Scene& scene, const Rect& area, sim::PlaceId place,
                float tallest = any_height);

}  // namespace acklab::gui
