#include "core/messaging/dead_letters.hpp"

#include <algorithm>

namespace acklab::messaging {

bool gives_up_on_messages(const scenario::Scenario& scenario, GroupId group) {
  return scenario::any_instance(scenario, group, [](const scenario::ConsumerSettings& settings) {
    return settings.on_error == scenario::OnError::dead_letter || settings.max_attempts.has_value();
  });
}

DeadLetters::DeadLetters(World& world, Node& host, GroupId group, const std::string& name)
    : host_(host),
      place_(world.topology.add({PlaceKind::dead_letters, name, host.id(), {group}})),
      alarm_depth_(world.settings_of(group).dead_letter_alarm) {}

void DeadLetters::note(Event event, const Letter& letter, sim::Code detail) {
  host_.record({.kind = event,
                .detail = detail,
                .place = place_,
                .subject = letter.message,
                .item = letter.copy.value,
                .value = event == Event::copy_moved_in ? arrivals_++ : 0});
}

void DeadLetters::add(const Letter& letter) {
  letters_.push_back(letter);
  note(Event::copy_moved_in, letter);
  if (letters_.size() == alarm_depth_) {
    host_.record({.kind = Event::alarm_raised,
                  .place = place_,
                  .subject = letter.message,
                  .value = static_cast<std::int64_t>(letters_.size())});
  }
  if (letter.expires < next_expiry_) watch_expiry();
}

void DeadLetters::redrive(Duration every, SendBack send_back) {
  host_.record({.kind = Event::redrive_started, .place = place_});
  redrive_next(letters_.size(), every, std::move(send_back));
}

void DeadLetters::redrive_next(std::size_t left, Duration every, SendBack send_back) {
  if (left == 0 || letters_.empty()) return;
  const Letter letter = letters_.front();
  letters_.pop_front();
  note(Event::copy_removed, letter, Cause::redriven);
  send_back(letter);
  host_.after(every, [this, left, every, send_back = std::move(send_back)]() mutable {
    redrive_next(left - 1, every, std::move(send_back));
  });
}

void DeadLetters::lose_transient() {
  remove_if(Cause::not_durable, [](const Letter& letter) { return !letter.is_durable; });
}

void DeadLetters::remove_if(Cause cause, const std::function<bool(const Letter&)>& which) {
  for (const Letter& letter : letters_) {
    if (which(letter)) note(Event::copy_removed, letter, cause);
  }
  std::erase_if(letters_, which);
}

void DeadLetters::watch_expiry() {
  next_expiry_ = sim::never;
  for (const Letter& letter : letters_) next_expiry_ = std::min(next_expiry_, letter.expires);
  expiry_ = host_.timer(
      next_expiry_,
      [this] {
        remove_if(Cause::retention,
                  [this](const Letter& letter) { return letter.expires <= host_.now(); });
        watch_expiry();
      },
      sim::EventKind::background);
}

}  // namespace acklab::messaging
