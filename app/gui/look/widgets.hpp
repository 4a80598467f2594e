#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "app/gui/look/canvas.hpp"
#include "app/gui/look/icons.hpp"

// Controls that are placed by rectangle. An id is unique within its window.
namespace acklab::gui {

inline constexpr float control_height = 2.25F;  // units

struct Touch {
  bool hovered = false;
  bool held = false;
  bool clicked = false;
};

// An invisible control, for the caller to draw.
Touch touch(const Canvas& canvas, const std::string& id, const Rect& box,
            std::string_view hint = {});

// The same for one that Tab passes over.
Touch touch_by_pointer(const Canvas& canvas, const std::string& id, const Rect& box,
                       std::string_view hint = {});

enum class Emphasis : std::uint8_t { outlined, primary, bare };

struct Button {
  std::string id;
  std::string_view label;
  Icon icon = Icon::none;
  std::string_view hint;
  Emphasis emphasis = Emphasis::outlined;
  bool enabled = true;
};

float width_of(const Canvas& canvas, const Button& button);
bool press(const Canvas& canvas, const Rect& box, const Button& button);
// Takes the button, and a gap, off the right of the row.
bool press_at_right(const Canvas& canvas, Rect& row, const Button& button);

// A row of choices, of equal width if they fit so. Returns the one that was clicked.
std::optional<std::size_t> segments(const Canvas& canvas, const std::string& id, const Rect& box,
                                    std::span<const std::string> labels,
                                    std::optional<std::size_t> chosen);

// A button that opens a list of any length. Returns the entry that was picked.
std::optional<std::size_t> dropdown(const Canvas& canvas, const std::string& id, const Rect& box,
                                    std::string_view shown, std::size_t count, std::size_t chosen,
                                    const std::function<std::string(std::size_t)>& label_of);

struct ListEntry {
  std::string label;
  std::string aside;
};

// The list under or over `box`, from when ImGui::OpenPopup is given its id until one is picked.
std::optional<std::size_t> popup_list(const Canvas& canvas, const std::string& id, const Rect& box,
                                      float width, std::size_t count,
                                      std::optional<std::size_t> chosen,
                                      const std::function<ListEntry(std::size_t)>& entry_at);

// Centred, with the icon before the text.
void icon_and_text(const Canvas& canvas, const Rect& box, Icon icon, std::string_view text,
                   Type type, ImU32 colour, Align align = Align::centre);
float width_of(const Canvas& canvas, Icon icon, std::string_view text, Type type);

// Sets the current popup or tooltip off from the page, with a firm edge and a shadow.
void lift_popup(const Canvas& canvas);

// A child window that scrolls when its content is taller than its box.
class ScrollArea {
 public:
  ScrollArea(const char* id, const Rect& box, float content_height);
  ScrollArea(const ScrollArea&) = delete;
  ScrollArea& operator=(const ScrollArea&) = delete;
  ~ScrollArea();

  // Of the innermost one.
  static void scroll_down(float pixels);

  // Where the content is now, beside the scroll bar if there is one.
  const Rect& content() const { return content_; }

 private:
  Rect content_;
};

// A modal card with a heading. Escape, its close button or a click outside closes it.
class Dialog {
 public:
  // `open` is cleared when the dialog closes, and clearing it closes the dialog.
  Dialog(const Canvas& canvas, const char* id, std::string_view heading, ImVec2 size_units,
         bool& open);
  Dialog(const Dialog&) = delete;
  Dialog& operator=(const Dialog&) = delete;
  ~Dialog();

  explicit operator bool() const { return showing_; }
  const Rect& body() const { return body_; }

 private:
  bool* open_;
  bool* was_open_;  // kept by the window below, which is left alone while this one is drawn
  bool showing_ = false;
  Rect body_;
};

}  // namespace acklab::gui
