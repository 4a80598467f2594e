#pragma once

#include <span>

#include "app/gui/look/canvas.hpp"

namespace acklab::gui {

// Rings every target, and leads an arrow to the nearest. Draw it after the rest of the page: it
// lies over every panel, under every dialog, and takes no input.
class Pointer {
 public:
  // The arrow goes round the words of `at_rest`. With none it keeps its way, and so does not jump
  // about while a run plays.
  void draw(const Canvas& canvas, ImVec2 from, std::span<const Rect> targets,
            const Transcript* at_rest);

 private:
  std::size_t route_ = 0;
};

}  // namespace acklab::gui
