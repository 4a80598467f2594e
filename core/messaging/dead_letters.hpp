#pragma once

#include <deque>
#include <functional>

#include "core/messaging/world.hpp"

namespace acklab::messaging {

struct Letter {
  MessageId message;
  CopyId copy;
  bool is_durable = true;
  Instant expires = sim::never;
};

// A group's dead-letter queue, with its alarm and its redrive. It is on its broker's disk.
class DeadLetters {
 public:
  using SendBack = std::function<void(const Letter&)>;

  DeadLetters(World& world, Node& host, GroupId group, const std::string& name);

  void add(const Letter& letter);
  // Sends back what is in the queue now, oldest first. What dies again meanwhile stays.
  void redrive(Duration every, SendBack send_back);

  void after_restart() { watch_expiry(); }
  void lose_transient();

 private:
  void redrive_next(std::size_t left, Duration every, SendBack send_back);
  void remove_if(Cause cause, const std::function<bool(const Letter&)>& which);
  void watch_expiry();
  void note(Event event, const Letter& letter, sim::Code detail = {});

  Node& host_;
  PlaceId place_;
  std::size_t alarm_depth_;
  std::deque<Letter> letters_;
  std::int64_t arrivals_ = 0;
  Instant next_expiry_ = sim::never;
  Timer expiry_;
};

// Whether the application itself ever gives up on a message, whatever the broker does.
bool gives_up_on_messages(const scenario::Scenario& scenario, GroupId group);

}  // namespace acklab::messaging
