#include "core/messaging/world.hpp"

#include <algorithm>

namespace acklab::messaging {

std::vector<GroupId> World::groups_reading(const std::string& source) const {
  std::vector<GroupId> groups;
  for (std::size_t index = 0; index < scenario.consumers.size(); ++index) {
    if (scenario.consumers[index].from == source) groups.push_back(GroupId::at(index));
  }
  return groups;
}

std::vector<std::string> World::sources() const {
  std::vector<std::string> names;
  const auto add = [&](const std::string& name) {
    if (std::ranges::count(names, name) == 0) names.push_back(name);
  };
  for (const auto& producer : scenario.producers) add(producer.to);
  for (const auto& consumer : scenario.consumers) {
    if (consumer.handler == scenario::HandlerKind::forward) add(consumer.to);
  }
  return names;
}

void World::note_accepted(Node& server, NodeId sender, MessageId message) const {
  const GroupId group = topology.group_of(sender);
  if (!group) return;
  server.record({.kind = Event::effect,
                 .peer = sender,
                 .place = topology[group].table,
                 .subject = message,
                 .value = messages().amount(message)});
}

void note_problem(Node& node, Problem problem, MessageId message, NodeId peer) {
  node.record({.kind = Event::problem,
               .detail = problem,
               .peer = peer,
               .subject = message,
               .reason = node.blame(message, peer)});
}

}  // namespace acklab::messaging
