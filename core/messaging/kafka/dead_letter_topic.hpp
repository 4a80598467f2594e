#pragma once

#include <memory>

#include "core/messaging/dead_letters.hpp"
#include "core/messaging/kafka/producer.hpp"

namespace acklab::messaging::kafka {

class Consumer;

// Kafka has no dead letters of its own: the application publishes them to another topic. That topic
// is kept with the coordinators, and like them it does not fail.
class DeadLetterTopic {
 public:
  DeadLetterTopic(const Cluster& cluster, Node& node, GroupId group);

  void on_publish(const Letter& letter, Port<Consumer> from, std::function<void()> on_confirmed);
  // Publishes them to the source topic again, where every group will read them.
  void redrive(Duration every);

 private:
  const Cluster& cluster_;
  Node& node_;
  const scenario::ConsumerSettings& settings_;
  DeadLetters letters_;
  std::unique_ptr<Producer> producer_;
};

}  // namespace acklab::messaging::kafka
