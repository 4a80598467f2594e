#pragma once

#include "app/gui/handler/script_state.hpp"
#include "app/gui/stage/scene.hpp"

// What stands beside a script's code.
namespace acklab::gui {

// What the instance is doing, its variables, and what its calls have returned.
void draw_script_state(const Scene& scene, Rect area, const ScriptState& state);

void draw_script_reference(const Scene& scene, const Rect& area);

}  // namespace acklab::gui
