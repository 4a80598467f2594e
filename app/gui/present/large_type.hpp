#pragma once

#include <string_view>

#include "app/gui/look/canvas.hpp"

// Text as large as it may be, and smaller only as far as it must be to show whole.
namespace acklab::gui {

Type fitted_to_line(const Canvas& canvas, std::string_view words, Type largest, float width);
void draw_fitted_paragraph(const Canvas& canvas, const Rect& box, std::string_view words,
                           Type largest, ImU32 colour);

}  // namespace acklab::gui
