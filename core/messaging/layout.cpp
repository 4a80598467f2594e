#include "core/messaging/layout.hpp"

#include <algorithm>

#include "core/messaging/application/sender.hpp"
#include "core/messaging/application/worker_pool.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::messaging {
namespace {

using scenario::HandlerKind;

std::string table_name(const scenario::ConsumerSettings& settings) {
  switch (settings.handler) {
    case HandlerKind::overwrite:
      return "latest";
    case HandlerKind::balance:
      return "accounts";
    case HandlerKind::notify:
      return "e-mails";
    case HandlerKind::charge:
    case HandlerKind::claim:
      return "charges";
    case HandlerKind::forward:
      return settings.to;
    default:
      return "payments";
  }
}

StateShape shape_of(HandlerKind handler) {
  if (handler == HandlerKind::overwrite) return StateShape::latest;
  return handler == HandlerKind::balance ? StateShape::balance : StateShape::ledger;
}

bool keeps_dedup_rows(const scenario::ConsumerSettings& settings) {
  if (settings.script)
    return scenario::lower_case(settings.script->text).find("processed_messages") !=
           std::string::npos;
  return settings.handler == HandlerKind::dedup || settings.handler == HandlerKind::mark_first ||
         settings.handler == HandlerKind::mark_last || settings.handler == HandlerKind::claim;
}

GroupLayout tables_of(World& world, GroupId group) {
  const scenario::Scenario& scenario = world.scenario;
  const scenario::ConsumerSettings& settings = world.settings_of(group);
  GroupLayout layout{
      .actor = world.topology.cast.actor_of(scenario::Role::consumer, group.value),
      .shape = shape_of(settings.handler),
      .table = world.topology.add({PlaceKind::table, table_name(settings), {}, {group}})};
  if (scenario::any_instance(scenario, group, keeps_dedup_rows)) {
    layout.dedup_table =
        world.topology.add({PlaceKind::dedup_table, "processed_messages", {}, {group}});
  }
  for (std::size_t index = 0; index < scenario.consumers.size(); ++index) {
    const scenario::ConsumerSettings& other = scenario.consumers[index];
    if (other.handler == HandlerKind::forward && other.to == settings.from) {
      layout.upstream.push_back(GroupId::at(index));
    }
  }
  return layout;
}

void route_to(World& world, const Broker& broker, GroupId group) {
  const scenario::Scenario& scenario = world.scenario;
  GroupLayout& layout = world.topology.groups[group.value];
  layout.expects.resize(world.messages().size() + 1);
  const auto expect = [&](const Outlet& outlet, const auto& is_sent) {
    for (MessageId message{1}; message.value <= world.messages().size(); ++message.value) {
      if (is_sent(message) && broker.is_meant_for(group, outlet, message)) {
        layout.expects[message.value] = true;
      }
    }
  };
  for (std::size_t index = 0; index < scenario.producers.size(); ++index) {
    if (scenario.producers[index].to != world.settings_of(group).from) continue;
    expect(outlet_of(scenario.producers[index]),
           [&](MessageId message) { return world.messages().producer(message).value == index; });
  }
  for (const GroupId upstream : layout.upstream) {
    if (const auto output = output_of(scenario, world.settings_of(upstream))) {
      expect(*output,
             [&](MessageId message) { return world.topology[upstream].expects[message.value]; });
    }
  }
}

}  // namespace

void lay_out_groups(World& world, const Broker& broker) {
  for (std::size_t index = 0; index < world.scenario.consumers.size(); ++index) {
    world.topology.groups.push_back(tables_of(world, GroupId::at(index)));
  }
  for (const GroupId group : world.topology.groups_upstream_first()) route_to(world, broker, group);
}

}  // namespace acklab::messaging
