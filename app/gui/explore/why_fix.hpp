#pragma once

#include "app/gui/stage/scene.hpp"
#include "core/analysis/explain/reruns.hpp"

// One fix in the Why panel: a button that applies it, over what a rerun and a search made of it.
namespace acklab::gui {

// It does not change when the search ends, so that no button moves under the pointer.
float height_of_fix(const Canvas& canvas, const analysis::Fix& fix, float width);
void draw_fix(const Scene& scene, const analysis::Fix& fix, std::size_t index, Rect box);

}  // namespace acklab::gui
