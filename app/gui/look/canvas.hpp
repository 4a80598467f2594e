#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "app/gui/look/rect.hpp"
#include "app/gui/look/theme.hpp"

namespace acklab::gui {

enum class Align : std::uint8_t { left, centre, right };
enum class Stroke : std::uint8_t { solid, dashed };

// What one frame showed, for whoever has no eyes to see it with.
struct Transcript {
  struct Text {
    std::string text;
    Rect box;
    Rect clip;
    bool shortened = false;
  };

  std::vector<Text> texts;
  std::map<std::string, Rect, std::less<>> controls;  // by id
  // What can be pointed at, as far as it is in sight. Every lane of Compare has its own "broker".
  std::multimap<std::string, Rect, std::less<>> anchors;
};

// Draws into the current ImGui window. Positions are pixels; `u` turns units into them.
class Canvas {
 public:
  Canvas(const Fonts& fonts, const Palette& palette, float unit, Transcript* transcript)
      : fonts_(&fonts), palette_(&palette), unit_(unit), transcript_(transcript) {}

  float u(float units) const { return units * unit_; }
  const Palette& palette() const { return *palette_; }
  ImU32 strong(Tone tone) const { return (*palette_)[tone].strong; }
  ImU32 tint(Tone tone) const { return (*palette_)[tone].tint; }
  Canvas scaled(float factor) const { return {*fonts_, *palette_, unit_ * factor, transcript_}; }

  float width_of(std::string_view text, Type type) const;
  float height_of(std::string_view text, Type type, float wrap_width) const;

  // One line, centred in the box's height. What is too wide is set smaller, and then shortened and
  // shown whole on hover. Returns the space that it took.
  Rect text(const Rect& box, std::string_view text, Type type, ImU32 colour,
            Align align = Align::left) const;
  // Wrapped, and centred in the box's height. Shortened likewise.
  void paragraph(const Rect& box, std::string_view text, Type type, ImU32 colour) const;

  void fill(const Rect& box, ImU32 colour, float rounding_units) const;
  void outline(const Rect& box, ImU32 colour, float rounding_units, float thickness_units,
               Stroke stroke = Stroke::solid) const;
  // Filled, with a hairline border.
  void panel(const Rect& box, ImU32 colour, float rounding_units) const;
  void line(ImVec2 from, ImVec2 to, ImU32 colour, float thickness_units,
            Stroke stroke = Stroke::solid) const;
  void arrow(ImVec2 from, ImVec2 to, ImU32 colour, Stroke stroke) const;

  void push_font(Type type) const;         // for ImGui's own widgets, until ImGui::PopFont
  void hint(std::string_view text) const;  // at the pointer
  void name_control(std::string_view id, const Rect& box) const;  // which is an anchor too
  void anchor(std::string_view name, const Rect& box) const;

 private:
  float pixels_of(Type type) const;
  void dash(const ImVector<ImVec2>& path, ImU32 colour, float thickness) const;
  void transcribe(std::string_view text, const Rect& box, bool shortened) const;

  const Fonts* fonts_;
  const Palette* palette_;
  float unit_;
  Transcript* transcript_;
};

bool is_hovered(const Rect& box);

}  // namespace acklab::gui
