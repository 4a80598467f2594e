#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "app/gui/look/icons.hpp"
#include "app/gui/stage/scene.hpp"

// Messages are drawn as chips, and wherever they rest they stand on a shelf.
namespace acklab::gui {

enum class Shape : std::uint8_t {
  plain,
  solid,    // on the move, or in someone's hands
  stacked,  // a repeat
  round,    // out of order
  dashed,   // not there, or not yet safely
  faint,    // gone
};

struct Chip {
  scenario::MessageId message;
  Tone tone = Tone::accent;
  Shape shape = Shape::plain;
  std::string word;        // under it, where there is room
  std::string hint;        // on hover
  Icon icon = Icon::none;  // in place of the message's number
  float freshness = 0;
  std::optional<float> time_left;  // from 1 down to 0, drawn as a bar
  bool word_is_aside = false;      // so it is set quietly
  bool differs = false;            // from the other lanes, for the first time
};

void paint_chip(const Scene& scene, const Rect& box, const Chip& chip);
// Hovering shows its hint, and clicking selects its message in every view.
void touch_chip(const Scene& scene, const Rect& box, const Chip& chip);
// Both of those.
void draw_chip(const Scene& scene, const Rect& box, const Chip& chip);
float chip_width(const Scene& scene, float height);

inline constexpr float any_height = 1e9F;

// Slots in rows. It is fitted to the most that it will ever hold, so it keeps still during a run.
class Shelf {
 public:
  Shelf(const Scene& scene, const Rect& area, std::size_t most, float tallest = any_height);

  std::size_t capacity() const { return columns_ * rows_; }
  float headroom() const { return corner_.y - area_.top; }  // above the first row
  // How many chips can be shown of that many, given that the rest need a label.
  std::size_t room_for(std::size_t count) const;
  Rect slot(std::size_t index) const;

  void draw(std::span<const Chip> chips) const { draw_from(0, chips); }
  // Returns the slot of the first chip.
  std::size_t draw_latest(std::span<const Chip> chips, std::size_t earlier) const;
  void draw_first(std::span<const Chip> chips, std::size_t more) const;

 private:
  void draw_from(std::size_t first, std::span<const Chip> chips) const;
  void draw_words(std::size_t first, std::span<const Chip> chips) const;
  void draw_overflow(std::size_t first, std::size_t count, std::string_view word) const;
  std::size_t overflow_slots() const;

  const Scene* scene_;
  Rect area_;
  bool has_words_;
  ImVec2 corner_;
  ImVec2 chip_;
  ImVec2 pitch_;
  std::size_t columns_ = 1;
  std::size_t rows_ = 1;
};

// The frame that a shelf stands in. Returns the space under its heading.
Rect draw_box(const Scene& scene, const Rect& box, const std::string& heading,
              std::string_view aside = {}, Icon aside_icon = Icon::none,
              Tone aside_tone = Tone::neutral);

inline constexpr float box_heading_height = 2.0F;  // units
inline constexpr float box_footer_height = 1.7F;

}  // namespace acklab::gui
