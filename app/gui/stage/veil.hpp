#pragma once

#include <string>

#include "app/gui/stage/scene.hpp"

namespace acklab::gui {

// Stands in for a box whose content would give the outcome away, while `Chrome::hides_results`.
void draw_veiled_box(const Scene& scene, const Rect& box, const std::string& heading);

}  // namespace acklab::gui
