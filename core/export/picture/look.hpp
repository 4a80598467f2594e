#pragma once

#include <array>
#include <cstdint>
#include <string_view>

// The colours and typefaces that the window and exported pictures share.
namespace acklab::exports {

// Red in the lowest byte and opacity in the highest, as ImGui packs it.
using Colour = std::uint32_t;

enum class Theme : std::uint8_t { light, dark };
inline constexpr std::array<std::string_view, 2> theme_names{"light", "dark"};

// What a colour means. Each also has a shape and a word wherever it is used.
enum class Tone : std::uint8_t { neutral, accent, good, duplicate, danger, late };

struct ToneColours {
  Colour strong;  // lines and text
  Colour tint;    // behind them
};

struct Palette {
  Colour page;
  Colour card;
  Colour inset;
  Colour border;
  Colour wire;
  Colour ink;
  Colour muted;
  Colour on_strong;
  Colour veil;  // behind a dialog
  std::array<ToneColours, 6> tones;

  const ToneColours& operator[](Tone tone) const {
    return tones.at(static_cast<std::size_t>(tone));
  }
};

const Palette& palette_of(Theme theme);
Colour faded(Colour colour, float opacity);
Colour mixed(Colour from, Colour to, float part);

enum class Face : std::uint8_t { regular, medium, bold, mono };

// The TrueType file, which is compiled in.
std::string_view font_file(Face face);

}  // namespace acklab::exports
