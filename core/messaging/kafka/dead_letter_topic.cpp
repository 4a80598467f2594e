#include "core/messaging/kafka/dead_letter_topic.hpp"

namespace acklab::messaging::kafka {

DeadLetterTopic::DeadLetterTopic(const Cluster& cluster, Node& node, GroupId group)
    : cluster_(cluster),
      node_(node),
      settings_(cluster.world.settings_of(group)),
      letters_(cluster.world, node, group, settings_.from + "-dlt") {}

void DeadLetterTopic::on_publish(const Letter& letter, Port<Consumer> from,
                                 std::function<void()> on_confirmed) {
  letters_.add(letter);
  node_.send(Site::notice, {}, from,
             [on_confirmed = std::move(on_confirmed)](Consumer& /*consumer*/) { on_confirmed(); });
}

void DeadLetterTopic::redrive(Duration every) {
  if (!producer_) {
    const bool keyed = cluster_.world.scenario.producers.front().keyed;
    producer_ = std::make_unique<Producer>(
        cluster_, node_, Outlet{settings_.from, settings_.vendor, {}, keyed, false});
  }
  letters_.redrive(every, [this](const Letter& letter) {
    producer_->publish(letter.message, [this, letter](Published outcome) {
      if (outcome == Published::failed || outcome == Published::unknown) letters_.add(letter);
    });
  });
}

}  // namespace acklab::messaging::kafka
