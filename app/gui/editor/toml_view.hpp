#pragma once

#include <cstdint>
#include <string_view>

#include "app/gui/look/canvas.hpp"

namespace acklab::gui {

// Where a text stands, in pixels.
struct TomlPage {
  Rect view;      // what is in sight
  ImVec2 corner;  // of the first line
  float wrap_width = 0;
  float gutter_width = 0;       // for line numbers, at the left of the view
  std::int64_t wrong_line = 0;  // counted from 1
};

// In colour, and wrapped exactly as ImGui's text field wraps it, so that it can lie under one.
void draw_toml(const Canvas& canvas, std::string_view text, const TomlPage& page);

}  // namespace acklab::gui
