#pragma once

#include <string_view>

#include "app/gui/editor/code_view.hpp"

namespace acklab::gui {

// In colour, with no line numbers.
inline void draw_toml(const Canvas& canvas, std::string_view text, const CodePage& page) {
  draw_code(canvas, text, {[&](std::string_view toml) { return toml_spans(canvas, toml); }}, page);
}

}  // namespace acklab::gui
