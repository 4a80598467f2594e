#pragma once

#include <optional>
#include <string>

namespace acklab::gui {

// What the learner asked for in a frame. It is granted between frames, since it may put an end to
// what is being drawn.
struct Wishes {
  std::optional<std::string> lesson;  // to open, by name
  std::optional<std::string> challenge;
  std::optional<std::string> term;  // to define
  bool restarts = false;
  bool leaves = false;

  bool any() const { return lesson || challenge || term || restarts || leaves; }
};

}  // namespace acklab::gui
