#pragma once

#include <chrono>

namespace acklab::gui {

// Decides after each frame whether to draw another, or to sleep until something happens.
class Pacer {
 public:
  using Seconds = std::chrono::duration<double>;

  // After the last stir, frames go on for this long so that hints can appear.
  static constexpr Seconds settling_time{0.7};

  // Input arrived, the picture is in motion, or the window was woken.
  void stir() { calm_ = {}; }
  void pass(Seconds elapsed) { calm_ += elapsed; }
  bool may_sleep() const { return calm_ >= settling_time; }

 private:
  Seconds calm_{};
};

}  // namespace acklab::gui
