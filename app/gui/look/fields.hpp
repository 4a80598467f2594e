#pragma once

#include <string>
#include <string_view>

#include "app/gui/look/widgets.hpp"

// The parts of forms and lists.
namespace acklab::gui {

struct Typing {
  bool changed = false;
  bool entered = false;   // with the Enter key
  bool finished = false;  // entered, or left after a change
  bool active = false;
};

// One line of text, as tall as the box. Up and Down are left to the caller.
Typing text_field(const Canvas& canvas, const std::string& id, const Rect& box, std::string& value,
                  std::string_view prompt = {});

// A field that shows `value` until someone types in it. Returns what they typed, once they finish.
std::optional<std::string> value_field(const Canvas& canvas, const std::string& id, const Rect& box,
                                       const std::string& value, std::string_view prompt = {});

// Many lines, in which Ctrl+Enter enters.
Typing sql_field(const Canvas& canvas, const std::string& id, const Rect& box, std::string& sql);

// Takes a heading in small capitals off the top of the area.
void draw_caption(const Canvas& canvas, Rect& area, std::string_view words);

// Takes the lines that it needs off the top of the area.
void write_paragraph(const Canvas& canvas, Rect& area, std::string_view words, Type type,
                     ImU32 colour);

// A row of a list, lit if it is the chosen one. Returns true if it was clicked.
bool list_row(const Canvas& canvas, const std::string& id, const Rect& box, std::string_view label,
              bool is_chosen, std::string_view note = {});

// Words in the accent colour. Returns true if they were clicked.
bool link(const Canvas& canvas, const std::string& id, const Rect& box, std::string_view label,
          std::string_view hint = {}, Align align = Align::left);

// An icon and a few lines of words on a tint.
void draw_notice(const Canvas& canvas, Rect box, Icon icon, std::string_view words, Tone tone);

bool is_enter_pressed();

}  // namespace acklab::gui
