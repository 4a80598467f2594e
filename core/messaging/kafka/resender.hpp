#pragma once

#include <functional>

#include "core/messaging/world.hpp"

namespace acklab::messaging::kafka {

// Sends a request to the coordinator until the reply comes: again after each timeout, but not
// while the link is known to be down. The owner passes on `on_link_open`.
class Resender {
 public:
  Resender(Node& node, NodeId coordinator, Duration timeout)
      : node_(&node), coordinator_(coordinator), timeout_(timeout) {}
  Resender(const Resender&) = delete;
  Resender& operator=(const Resender&) = delete;
  ~Resender() = default;

  void start(MessageId about, std::function<void()> send) {
    about_ = about;
    send_ = std::move(send);
    send_now();
  }

  void send_now() {
    is_stalled_ = false;
    send_();
    timer_ = node_->timer(node_->now() + timeout_, [this] {
      note_problem(*node_, Problem::ack_timeout, about_, coordinator_);
      is_stalled_ = true;
      on_link_open();
    });
  }

  void on_link_open() {
    if (is_stalled_ && node_->link_to(coordinator_) == Link::open) send_now();
  }

  void stop() {
    timer_.cancel();
    is_stalled_ = false;
  }

 private:
  Node* node_;
  NodeId coordinator_;
  Duration timeout_;
  MessageId about_;
  std::function<void()> send_;
  Timer timer_;
  bool is_stalled_ = false;
};

}  // namespace acklab::messaging::kafka
