#pragma once

#include <cstdint>

#include <imgui.h>

namespace acklab::gui {

enum class Icon : std::uint8_t {
  none,
  play,
  pause,
  replay,
  step_back,
  step_forward,
  jump_back,
  jump_forward,
  cross,
  bolt,
  clock,
  tick,
  warning,
  star,
  pointer,
  chevron,
  undo,
  redo,
  theme,
  menu,
  previous,
  next,
  enlarge,
  shrink,
  envelope,
  node,
  bar,
  bin,
  sliders,
  unequal,
  stop,
  // The shapes that stand for each kind of harm.
  lost,
  duplicate,
  late,
};

// Draws into the current window, within a square of side `size`.
void draw_icon(Icon icon, ImVec2 centre, float size, ImU32 colour);

}  // namespace acklab::gui
