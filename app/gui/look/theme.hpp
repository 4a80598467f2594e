#pragma once

#include <array>
#include <cstdint>

#include <imgui.h>

#include "core/export/picture/look.hpp"

namespace acklab::gui {

using exports::Face;
using exports::faded;
using exports::Palette;
using exports::palette_of;
using exports::Theme;
using exports::Tone;
using exports::ToneColours;

struct Type {
  Face face;
  float size;  // of an em, in units
};

namespace type {
inline constexpr Type figure{Face::bold, 3.0F};
inline constexpr Type count{Face::bold, 2.1F};
inline constexpr Type heading{Face::bold, 1.5F};
inline constexpr Type lead{Face::medium, 1.35F};
inline constexpr Type strong{Face::bold, 1.1F};
inline constexpr Type label{Face::medium, 1.05F};
inline constexpr Type body{Face::regular, 1.05F};
inline constexpr Type control{Face::medium, 1.0F};
inline constexpr Type note{Face::medium, 0.9F};
inline constexpr Type caption{Face::bold, 0.82F};
inline constexpr Type code{Face::mono, 1.0F};
inline constexpr Type clock{Face::mono, 1.2F};
}  // namespace type

class Fonts {
 public:
  // Adds the embedded fonts to the current ImGui context.
  Fonts();

  ImFont* operator[](Face face) const { return faces_.at(static_cast<std::size_t>(face)); }

 private:
  std::array<ImFont*, 4> faces_{};
};

// ImGui sizes a font by its line, which in these faces is this many ems.
inline constexpr float line_in_ems = 1.3F;

// The length that every size is a multiple of: 16 pixels in a window of 1600 by 900.
float unit_for(ImVec2 window_size);

// Styles the few widgets that ImGui draws itself.
void apply_style(const Palette& palette, float unit);

}  // namespace acklab::gui
