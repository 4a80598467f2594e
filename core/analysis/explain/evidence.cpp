#include "core/analysis/explain/evidence.hpp"

#include <numeric>
#include <ranges>

namespace acklab::analysis {
namespace {

using messaging::Event;
using messaging::PlaceKind;
using scenario::GroupId;
using scenario::Role;
using sim::EngineEvent;
using sim::Record;
using sim::RecordId;

bool is_incident(const Record& record) {
  if (record.kind == EngineEvent::packet_sent || record.kind == EngineEvent::packet_arrived) {
    return false;
  }
  if (record.kind == Event::handler_ended) return record.detail == messaging::Outcome::failed;
  if (record.kind == Event::group_moved) return record.detail != messaging::Move::committed;
  if (record.kind == Event::transaction_ended) {
    return record.detail != messaging::TransactionEnd::committed;
  }
  return !record.subject && record.kind != Event::watermark_advanced &&
         record.kind != Event::marker_stored;
}

bool is_recovery(const Record& record) {
  return record.kind == EngineEvent::node_started || record.kind == EngineEvent::node_resumed ||
         record.kind == EngineEvent::link_healed;
}

std::pair<sim::NodeId, sim::NodeId> whose_outage(const Record& record) {
  const bool is_link =
      record.kind == EngineEvent::link_cut || record.kind == EngineEvent::link_healed;
  return {record.node, is_link ? record.peer : sim::NodeId{}};
}

RecordIds within(RecordIds ids, Stretch stretch) {
  const auto first = std::ranges::lower_bound(ids, stretch.from);
  return {first, std::upper_bound(first, ids.end(), stretch.to)};
}

}  // namespace

Evidence::Evidence(const scenario::Scenario& scenario, const Run& run)
    : scenario_(scenario), run_(run), message_starts_(run.topology.messages.size() + 2) {
  // The other labs' runs come with their own index.
  if (scenario.lab != scenario::Lab::messaging) return;
  for (const Record& record : run.trace) {
    if (record.subject) ++message_starts_[record.subject.value + 1];
  }
  std::partial_sum(message_starts_.begin(), message_starts_.end(), message_starts_.begin());
  by_message_.resize(message_starts_.back());

  std::vector<std::uint32_t> next = message_starts_;
  for (std::size_t index = 0; index < run.trace.size(); ++index) {
    const Record& record = run.trace[index];
    const RecordId id = RecordId::at(index);
    if (record.subject) by_message_[next[record.subject.value]++] = id;
    if (is_incident(record)) incidents_.push_back(id);
    if (record.kind == Event::group_moved) moves_.push_back(id);
    if (record.kind == Event::effect) effects_.push_back(id);
    if (is_recovery(record)) recoveries_[whose_outage(record)].push_back(id);
  }
}

const Record& Evidence::operator[](RecordId id) const {
  static constexpr Record nothing;
  return id ? run_.trace[id.value] : nothing;
}

RecordIds Evidence::about(MessageId message, Stretch stretch) const {
  if (!message) return {};
  const std::uint32_t start = message_starts_[message.value];
  return within(RecordIds(by_message_).subspan(start, message_starts_[message.value + 1] - start),
                stretch);
}

RecordIds Evidence::incidents(Stretch stretch) const {
  return within(incidents_, stretch);
}

RecordIds Evidence::moves(Stretch stretch) const {
  return within(moves_, stretch);
}

RecordIds Evidence::effects(Stretch stretch) const {
  return within(effects_, stretch);
}

RecordId Evidence::first(RecordIds ids, const Test& test) const {
  for (const RecordId id : ids) {
    if (test((*this)[id])) return id;
  }
  return {};
}

RecordId Evidence::last(RecordIds ids, const Test& test) const {
  for (const RecordId id : std::views::reverse(ids)) {
    if (test((*this)[id])) return id;
  }
  return {};
}

RecordId Evidence::handling_behind(RecordId id, sim::NodeId consumer) const {
  const MessageId message = (*this)[id].subject;
  const Test is_start = [&](const Record& record) {
    return record.kind == Event::handler_started && record.subject == message &&
           record.node == consumer;
  };
  // Two workers may have the message at once, and only the causes tell their work apart.
  for (RecordId cause = id; (*this)[cause].subject == message && cause;
       cause = (*this)[cause].trigger) {
    if (is_start((*this)[cause])) return cause;
  }
  return last(about(message, {.to = id}), is_start);
}

RecordId Evidence::handling_behind(RecordId effect) const {
  const Record& record = (*this)[effect];
  return handling_behind(effect, record.peer ? record.peer : record.node);
}

RecordId Evidence::receipt_behind(RecordId handling) const {
  const Record& start = (*this)[handling];
  return last(about(start.subject, {.to = handling}), [&](const Record& record) {
    return record.kind == Event::received && record.node == start.node &&
           record.item == start.item && record.value == start.value;
  });
}

bool Evidence::holds_copy(const Record& record, const Record& handling) const {
  return record.item == handling.item && record.place &&
         std::ranges::count(topology()[record.place].groups, topology().group_of(handling.node)) >
             0;
}

RecordId Evidence::arrival_behind(RecordId handling) const {
  const Record& start = (*this)[handling];
  const RecordId receipt = receipt_behind(handling);
  const RecordId arrival = last(about(start.subject, {.to = receipt}), [&](const Record& record) {
    return (record.kind == Event::copy_stored || record.kind == Event::copy_moved_in) &&
           holds_copy(record, start) &&
           (is_in(record, PlaceKind::log) || is_in(record, PlaceKind::queue));
  });
  return arrival ? arrival : receipt;
}

RecordId Evidence::origin_behind(RecordId handling) const {
  const Record& start = (*this)[handling];
  return first(about(start.subject), [&](const Record& record) {
    return record.kind == Event::received
               ? record.item == start.item
               : record.kind == Event::copy_stored && holds_copy(record, start);
  });
}

RecordId Evidence::packet_behind(RecordId id, sim::Site site) const {
  const Record& end = (*this)[id];
  const RecordIds earlier = about(end.subject, {.to = id});
  const RecordId arrival = last(earlier, [&](const Record& record) {
    return record.kind == EngineEvent::packet_arrived && record.detail == site &&
           record.peer == end.node;
  });
  if (!arrival) return {};
  return first(earlier, [&](const Record& record) {
    return record.kind == EngineEvent::packet_sent && record.item == (*this)[arrival].item;
  });
}

// A packet's strikes are recorded just before its first message.
std::vector<RecordId> Evidence::strikes_on(RecordId packet) const {
  const Record& sent = (*this)[packet];
  std::vector<RecordId> strikes;
  RecordId id = packet;
  while ((*this)[id].kind == EngineEvent::packet_sent && (*this)[id].item == sent.item) --id.value;
  for (; (*this)[id].kind == EngineEvent::fault_struck &&
         (*this)[id].value == static_cast<std::int64_t>(sent.detail.as<sim::Site>());
       --id.value) {
    strikes.push_back(id);
  }
  return strikes;
}

RecordId Evidence::strike_behind(RecordId id) const {
  const Record& record = (*this)[id];
  if (record.kind == EngineEvent::fault_struck) return id;
  if (record.kind == EngineEvent::packet_lost) {
    return (*this)[record.reason].kind == EngineEvent::fault_struck ? record.reason : RecordId{};
  }
  if (!is_outage(record) || record.kind == EngineEvent::node_stopped) return {};
  sim::Verb verb = sim::Verb::cut;
  if (record.kind == EngineEvent::node_crashed) verb = sim::Verb::crash;
  if (record.kind == EngineEvent::node_paused) verb = sim::Verb::pause;
  // Several faults may strike one point, and one cut may take several links.
  for (RecordId cause = record.trigger;
       (*this)[cause].kind == EngineEvent::fault_struck || (*this)[cause].kind == record.kind;
       cause = (*this)[cause].trigger) {
    if (is(EngineEvent::fault_struck, verb)((*this)[cause])) return cause;
  }
  return {};
}

const sim::Fault& Evidence::fault_of(RecordId strike) const {
  return scenario_.faults.at((*this)[strike].item);
}

sim::Instant Evidence::end_of_outage(RecordId outage) const {
  const auto own = recoveries_.find(whose_outage((*this)[outage]));
  const RecordIds later =
      own == recoveries_.end() ? RecordIds() : within(own->second, {outage, {}});
  return later.empty() ? sim::never : (*this)[later.front()].time;
}

bool Evidence::feeds(GroupId earlier, GroupId group) const {
  return earlier == group || std::ranges::any_of(topology()[group].upstream, [&](GroupId upstream) {
           return feeds(earlier, upstream);
         });
}

bool Evidence::leads_to(GroupId group, sim::NodeId node) const {
  const GroupId own = topology().group_of(node);
  return !own || feeds(own, group);
}

bool Evidence::leads_to(GroupId group, const Record& record) const {
  if (!leads_to(group, record.node) || !leads_to(group, record.peer)) return false;
  return !record.place || std::ranges::any_of(topology()[record.place].groups,
                                              [&](GroupId own) { return feeds(own, group); });
}

Role Evidence::role_of(sim::NodeId node) const {
  return node ? topology().cast.part_of(node).role : Role::controller;
}

bool Evidence::is_in(const Record& record, PlaceKind kind) const {
  return record.place && topology()[record.place].kind == kind;
}

const scenario::ConsumerSettings& Evidence::consumer_settings(sim::NodeId node,
                                                              sim::Instant time) const {
  const GroupId group = topology().group_of(node);
  if (!group) return scenario_.consumers.back();
  const scenario::ConsumerSettings* settings = &scenario_.consumers[group.value];
  const std::vector<sim::NodeId> instances = topology().cast.nodes_of(Role::consumer, group.value);
  sim::Instant since;
  for (const scenario::Action& action : scenario_.actions) {
    const auto* start = std::get_if<scenario::Start>(&action.what);
    if (start == nullptr || start->group != group || instances[start->instance - 1] != node)
      continue;
    if (action.at < since || action.at > time) continue;
    settings = &start->settings;
    since = action.at;
  }
  return *settings;
}

const scenario::ProducerSettings& Evidence::producer_settings(MessageId message) const {
  return scenario_.producers[message ? topology().messages.producer(message).value : 0];
}

const scenario::VendorSettings& Evidence::vendor_settings(sim::NodeId node,
                                                          sim::Instant time) const {
  switch (role_of(node)) {
    case Role::consumer:
      return consumer_settings(node, time).vendor;
    case Role::producer:
    case Role::relay:
      return scenario_.producers[topology().cast.part_of(node).owner].vendor;
    default:
      return scenario_.vendor;
  }
}

}  // namespace acklab::analysis
