#include "app/gui/session/transport.hpp"

#include <algorithm>

namespace acklab::gui {
namespace {

constexpr PlayTime length_at_top_speed{30};

}  // namespace

Transport::Transport(std::shared_ptr<const Comparison> comparison)
    : comparison_(std::move(comparison)) {
  while (clock().length() / speeds_.back() > length_at_top_speed) {
    speeds_.push_back(speeds_.back() * 4);
  }
  set_speed(1);
}

void Transport::advance(PlayTime elapsed) {
  if (!playing_) return;
  seek(position_ + elapsed * speed());
  if (is_at_end()) pause();
}

void Transport::play() {
  if (is_at_end()) seek(sim::Instant{});
  playing_ = true;
}

void Transport::toggle() {
  if (playing_) {
    pause();
  } else {
    play();
  }
}

void Transport::seek(sim::Instant instant) {
  now_ = std::clamp(instant, sim::Instant{}, clock().end());
  position_ = clock().position_of(now_);
}

void Transport::seek(PlayTime position) {
  position_ = std::clamp(position, PlayTime{}, clock().length());
  now_ = clock().instant_at(position_);
}

void Transport::pause_at(sim::Instant instant) {
  pause();
  seek(instant);
}

void Transport::pause_at(PlayTime position) {
  pause();
  seek(position);
}

void Transport::step(Direction direction) {
  pause_at(direction == Direction::forward ? clock().beat_after(now_) : clock().beat_before(now_));
}

void Transport::jump(Direction direction) {
  pause();
  const std::vector<analysis::Marker>& markers = comparison_->markers;
  const auto here = std::ranges::equal_range(markers, now_, {}, &analysis::Marker::time);
  if (direction == Direction::forward) {
    seek(here.end() == markers.end() ? clock().end() : here.end()->time);
  } else {
    seek(here.begin() == markers.begin() ? sim::Instant{} : std::prev(here.begin())->time);
  }
}

void Transport::set_speed(double speed) {
  const auto slower = std::ranges::lower_bound(speeds_, speed) - speeds_.begin();
  speed_ = std::min(static_cast<std::size_t>(slower), speeds_.size() - 1);
}

void Transport::change_speed(Direction direction) {
  if (direction == Direction::forward && speed_ + 1 < speeds_.size()) ++speed_;
  if (direction == Direction::back && speed_ > 0) --speed_;
}

}  // namespace acklab::gui
