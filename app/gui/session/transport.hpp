#pragma once

#include <memory>
#include <vector>

#include "app/gui/session/comparison.hpp"

namespace acklab::gui {

using analysis::PlayTime;

enum class Direction : std::uint8_t { back, forward };

// The one cursor that every view follows, and the controls that move it.
class Transport {
 public:
  // Starts paused at the beginning.
  explicit Transport(std::shared_ptr<const Comparison> comparison);

  sim::Instant now() const { return now_; }
  PlayTime position() const { return position_; }
  bool is_playing() const { return playing_; }
  bool is_at_start() const { return now_ == sim::Instant{}; }
  bool is_at_end() const { return now_ == clock().end(); }

  void advance(PlayTime elapsed);
  void play();  // from the start, if it is at the end
  void pause() { playing_ = false; }
  void toggle();

  void seek(sim::Instant instant);
  void seek(PlayTime position);
  void pause_at(sim::Instant instant);
  void pause_at(PlayTime position);
  // These two pause, so that what they land on can be looked at.
  void step(Direction direction);
  void jump(Direction direction);  // to the nearest fault or harm, or else that end of the run

  // Ascending. A long run has faster ones.
  const std::vector<double>& speeds() const { return speeds_; }
  std::size_t speed_index() const { return speed_; }
  double speed() const { return speeds_[speed_]; }
  void set_speed(double speed);  // the slowest that is as fast, or else the fastest
  void change_speed(Direction direction);

 private:
  const analysis::PlaybackClock& clock() const { return comparison_->clock; }

  std::shared_ptr<const Comparison> comparison_;
  sim::Instant now_;
  PlayTime position_{};
  bool playing_ = false;
  std::vector<double> speeds_{0.1, 0.25, 0.5, 1, 2, 4, 8};
  std::size_t speed_ = 0;
};

}  // namespace acklab::gui
