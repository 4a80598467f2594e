#pragma once

#include "app/gui/stage/layout.hpp"
#include "app/gui/stage/scene.hpp"

namespace acklab::gui {

// The wires, the packets on them, and the packets that they have just lost.
void draw_wires(const Scene& scene, std::span<const Bundle> bundles);

}  // namespace acklab::gui
