#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "app/gui/look/canvas.hpp"

// Text in colour, with its lines numbered: a scenario, or a script.
namespace acklab::gui {

struct CodeSpan {
  std::size_t begin = 0;
  std::size_t end = 0;
  ImU32 colour = 0;
};

// Lines are counted from 1.
struct CodeStyle {
  std::function<std::vector<CodeSpan>(std::string_view)> spans_of;  // in order
  Type type = type::code;
  float gutter_width = 0;  // in pixels
  std::int64_t wrong_line = 0;
  std::int64_t lit_line = 0;
  Tone lit_tone = Tone::accent;
  std::int64_t line_to_reveal = 0;
  ImGuiInputTextFlags flags = 0;
};

// Where a text stands, in pixels.
struct CodePage {
  Rect view;      // what is in sight, with the gutter
  ImVec2 corner;  // of the first line
  float wrap_width = 0;
};

struct CodeTyping {
  bool changed = false;
  bool active = false;
  bool left = false;  // in this frame
};

CodeTyping code_field(const Canvas& canvas, const std::string& id, Rect area, std::string& text,
                      const CodeStyle& style);

// Only to read, and with no line numbers.
void draw_toml(const Canvas& canvas, std::string_view text, const CodePage& page);

std::vector<CodeSpan> toml_spans(const Canvas& canvas, std::string_view text);
std::vector<CodeSpan> lua_spans(const Canvas& canvas, std::string_view text);

}  // namespace acklab::gui
