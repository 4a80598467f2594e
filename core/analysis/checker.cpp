#include "core/analysis/checker.hpp"

#include <algorithm>

#include "core/messaging/names.hpp"

namespace acklab::analysis {
namespace {

using messaging::Event;
using messaging::GroupId;
using scenario::Promise;
using scenario::Role;
using sim::EngineEvent;
using sim::Site;

sim::RecordId later_of(sim::RecordId a, sim::RecordId b) {
  return !a || (b && b > a) ? b : a;
}

bool is_kept(Promise promise, const GroupReport& report, bool has_all_effects,
             bool is_right_state) {
  switch (promise) {
    case Promise::no_loss:
      return report.lost.empty();
    case Promise::no_duplicates:
      return report.duplicates == 0;
    case Promise::order:
      return report.order_breaks == 0;
    case Promise::progress:
      return has_all_effects;
    case Promise::right_state:
      break;
  }
  return is_right_state;
}

Status status_of(sim::Ending ending, bool has_pending) {
  switch (ending) {
    case sim::Ending::time_up:
      return Status::stopped;
    case sim::Ending::halted:
      return Status::stuck;
    case sim::Ending::out_of_events:
      return Status::limit;
    case sim::Ending::idle:
      break;
  }
  return has_pending ? Status::stuck : Status::drained;
}

}  // namespace

Checker::Group::Group(const messaging::Topology& topology, GroupId id)
    : report{.name = topology.cast.roster[topology[id].actor].name},
      last_setback(topology.messages.size() + 1),
      storage(topology, id, report, last_setback),
      handling(topology.messages.size(), report, last_setback),
      effects(topology, id, report) {}

Checker::Checker(const scenario::Scenario& scenario, const messaging::Topology& topology)
    : scenario_(scenario), topology_(topology), publishing_(topology) {
  while (groups_.size() < topology.groups.size()) {
    groups_.push_back(std::make_unique<Group>(topology, GroupId::at(groups_.size())));
  }
  members_.resize(topology.cast.roster.nodes.size());
  for (std::size_t index = 0; index < members_.size(); ++index) {
    const sim::NodeId node = sim::NodeId::at(index);
    const Role role = topology.cast.part_of(node).role;
    members_[index].is_client =
        role == Role::producer || role == Role::relay || role == Role::consumer;
    if (const GroupId group = topology.group_of(node))
      members_[index].group = groups_[group.value].get();
  }
}

bool Checker::observe(sim::RecordId id, const sim::Record& record) {
  if (record.kind.number() >= sim::first_lab_event) return observe_message(id, record);
  if (record.kind == EngineEvent::packet_sent) {
    count_request(record);
  } else if (record.kind != EngineEvent::packet_arrived &&
             record.kind != EngineEvent::packet_lost) {
    return true;
  }
  const bool may_carry_it_away = record.detail == Site::publish || record.detail == Site::deliver ||
                                 record.detail == Site::call || record.detail == Site::dead_letter;
  return !may_carry_it_away || !record.subject || observe_packet(id, record);
}

[[gnu::noinline]] void Checker::count_error(const sim::Record& record) {
  ++errors_[record.detail.as<messaging::Problem>()];
}

void Checker::count_request(const sim::Record& record) {
  const bool is_new = std::exchange(last_packet_, record.item) != record.item;
  if (members_[record.node.value].is_client && is_new && record.detail != Site::publish_ack)
    ++requests_;
}

[[gnu::noinline]] bool Checker::observe_message(sim::RecordId id, const sim::Record& record) {
  switch (record.kind.as<Event>()) {
    case Event::order_committed:
    case Event::publish_settled:
      publishing_.observe(id, record);
      break;
    case Event::received:
    case Event::discarded:
    case Event::handler_started:
    case Event::handler_ended: {
      HandlingChecker& handling = members_[record.node.value].group->handling;
      handling.observe(id, record);
      return !handling.is_looping();
    }
    case Event::effect:
    case Event::dedup_row_stored:
    case Event::dedup_row_removed:
      groups_[topology_[record.place].groups.front().value]->effects.observe(id, record);
      break;
    case Event::problem:
      count_error(record);
      break;
    case Event::script_failed:
      has_script_failed_ = true;
      return false;
    case Event::message_taken_up:
    case Event::script_called:
    case Event::script_waits:
    case Event::script_rolled_back:
      break;
    case Event::rebalance_completed:
      ++rebalances_;
      break;
    default:
      for (const auto& group : groups_) group->storage.observe(id, record);
  }
  return true;
}

[[gnu::noinline]] bool Checker::observe_packet(sim::RecordId id, const sim::Record& record) {
  if (record.detail == Site::publish) {
    publishing_.observe(id, record);
  } else {
    const sim::NodeId consumer = record.detail == Site::deliver ? record.peer : record.node;
    members_[consumer.value].group->handling.observe(id, record);
  }
  return true;
}

void Checker::account_for_messages(GroupId id) {
  Group& group = *groups_[id.value];
  group.is_pending = group.storage.deliverable();
  group.is_dead = group.storage.dead_lettered();
  for (MessageId message{1}; message.value <= topology_.messages.size(); ++message.value) {
    if (!topology_[id].expects[message.value]) continue;
    const sim::RecordId effect = group.effects.first_effect(message);
    const scenario::ProducerPattern pattern =
        scenario_.producers[topology_.messages.producer(message).value].pattern;
    if (!effect) {
      note_unapplied(id, message);
    } else if (pattern != scenario::ProducerPattern::direct &&
               !publishing_.was_committed(message) && !publishing_.may_still_arrive(message)) {
      group.report.phantoms.push_back(message);
      group.report.anomalies.push_back({AnomalyKind::phantom, message, effect});
    }
    if (group.is_dead[message.value]) group.report.dead_lettered.push_back(message);
  }
}

void Checker::note_unapplied(GroupId id, MessageId message) {
  Group& group = *groups_[id.value];
  const std::uint32_t index = message.value;
  bool is_pending = group.is_pending[index] || group.handling.holds(message) ||
                    publishing_.may_still_arrive(message);
  for (const GroupId upstream : topology_[id].upstream) {
    const Group& before = *groups_[upstream.value];
    is_pending = is_pending || before.is_pending[index];
    if (before.is_dead[index]) group.is_dead[index] = true;
    group.last_setback[index] = later_of(group.last_setback[index], before.last_setback[index]);
  }
  group.is_pending[index] = is_pending;

  GroupReport& report = group.report;
  if (group.handling.refused(message)) {
    report.refused.push_back(message);
  } else if (group.is_dead[index]) {
    return;
  } else if (is_pending) {
    report.pending.push_back(message);
  } else {
    report.lost.push_back(message);
    if (publishing_.was_confirmed(message)) report.lost_after_ack.push_back(message);
    report.anomalies.push_back(
        {AnomalyKind::lost, message,
         later_of(group.last_setback[index], publishing_.last_setback(message))});
  }
}

void Checker::judge(Group& group) {
  GroupReport& report = group.report;
  const bool is_right_state = group.effects.finish();
  const bool has_all_effects = report.lost.empty() && report.pending.empty() &&
                               report.refused.empty() &&
                               std::ranges::all_of(report.dead_lettered, [&](MessageId message) {
                                 return static_cast<bool>(group.effects.first_effect(message));
                               });
  for (const Promise promise : scenario_.promises) {
    if (!is_kept(promise, report, has_all_effects, is_right_state))
      report.broken.push_back(promise);
  }
  // Or a script that fails at once would keep every promise.
  if (has_script_failed_ && std::ranges::count(report.broken, Promise::progress) == 0)
    report.broken.insert(std::ranges::lower_bound(report.broken, Promise::progress),
                         Promise::progress);
  std::ranges::stable_sort(report.anomalies, {}, &Anomaly::record);
}

Report Checker::finish(const sim::RunResult& result) {
  Report report{.sent = topology_.messages.size(),
                .end = result.end,
                .requests = requests_,
                .rebalances = rebalances_,
                .trace_hash = result.trace_hash};
  for (const GroupId group : topology_.groups_upstream_first()) account_for_messages(group);
  bool has_pending = false;
  for (const auto& group : groups_) {
    judge(*group);
    has_pending = has_pending || !group->report.pending.empty();
    report.groups.push_back(std::move(group->report));
  }
  report.status = has_script_failed_ ? Status::stuck : status_of(result.ending, has_pending);
  for (const auto& [problem, count] : errors_) {
    const std::string_view name = messaging::name_of(problem);
    const auto same = std::ranges::find(report.errors, name, [](const auto& e) { return e.first; });
    (same == report.errors.end() ? report.errors.emplace_back(name, 0) : *same).second += count;
  }
  report.unfired_faults = unfired_faults_of(result);
  return report;
}

std::vector<std::size_t> unfired_faults_of(const sim::RunResult& result) {
  std::vector<std::size_t> positions;
  for (std::size_t position = 0; position < result.fault_struck.size(); ++position) {
    if (!result.fault_struck[position]) positions.push_back(position + 1);
  }
  return positions;
}

}  // namespace acklab::analysis
