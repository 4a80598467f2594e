#pragma once

#include "app/gui/stage/scene.hpp"

// A lane's one figure and its verdict, in large type. While results are hidden it is a question.
namespace acklab::gui {

void draw_result_column(const Scene& scene, Rect box);
void draw_result_row(const Scene& scene, Rect row);

}  // namespace acklab::gui
