#include <algorithm>
#include <cstdlib>
#include <map>

#include "core/export/run_file/run_file.hpp"
#include "core/export/run_file/source_file.hpp"
#include "core/messaging/events.hpp"
#include "core/scenario/limits.hpp"

// What every view takes for granted in a run that it did not see simulated. The reader has
// checked that each id is in range; this checks that they fit together.
namespace acklab::exports {
namespace {

using analysis::AnomalyKind;
using messaging::Event;
using messaging::Place;
using messaging::PlaceKind;
using messaging::Topology;
using scenario::GroupId;
using scenario::Role;
using sim::EngineEvent;
using sim::Record;
using text::arg;
using text::say;

bool is_table(const Place& place) {
  return place.kind == PlaceKind::table || place.kind == PlaceKind::dedup_table;
}

// Views look each part's settings up in the scenario, and each of its clients up in the cast.
bool cast_fits(const scenario::Cast& cast, const scenario::Scenario& scenario) {
  const scenario::Cast called_for = scenario::cast_of(scenario);
  for (std::size_t index = 0; index < cast.parts.size(); ++index) {
    const auto [role, owner] = cast.parts[index];
    if (!called_for.actor_of(role, owner) || cast.actor_of(role, owner).value != index)
      return false;
  }
  const auto is_played = [&](const scenario::Part& part) {
    return !cast.nodes_of(part.role, part.owner).empty();
  };
  return std::ranges::all_of(called_for.parts, is_played) &&
         std::ssize(cast.nodes_of(Role::broker)) <= scenario::limits::brokers;
}

bool place_fits(const Topology& topology, const Place& place) {
  if (is_table(place)) return !place.host && !place.first_replica && place.groups.size() == 1;
  if (!place.host) return false;
  const Role host = topology.cast.part_of(place.host).role;
  if (place.kind == PlaceKind::outbox) return host == Role::producer && !place.first_replica;
  if (place.kind != PlaceKind::log) return !place.first_replica;
  if (!place.first_replica || host != Role::broker) return false;
  const Place& first = topology[place.first_replica];
  return first.first_replica == place.first_replica && first.name == place.name &&
         first.partition == place.partition;
}

bool groups_fit(const Topology& topology, const scenario::Scenario& scenario) {
  if (topology.groups.size() != scenario.consumers.size()) return false;
  for (std::size_t index = 0; index < topology.groups.size(); ++index) {
    const GroupId id = GroupId::at(index);
    const messaging::GroupLayout& group = topology[id];
    const auto is_own = [&](sim::PlaceId place, PlaceKind kind) {
      return topology[place].kind == kind && topology[place].groups.front() == id;
    };
    // The scenario's own pipeline has no cycle, so neither has this.
    const auto feeds_it = [&](GroupId upstream) {
      return scenario.consumers[upstream.value].to == scenario.consumers[index].from;
    };
    if (group.actor != topology.cast.actor_of(Role::consumer, id.value) ||
        !is_own(group.table, PlaceKind::table) || !std::ranges::all_of(group.upstream, feeds_it) ||
        (group.dedup_table && !is_own(group.dedup_table, PlaceKind::dedup_table))) {
      return false;
    }
  }
  return true;
}

class RecordChecker {
 public:
  explicit RecordChecker(const StoredRun& stored)
      : topology_(stored.run.topology),
        records_(std::ssize(stored.run.trace)),
        faults_(stored.lane.scenario.faults.size()) {}

  bool fits(const Record& record, const Record* previous) {
    if (previous == nullptr) {
      return record.kind == EngineEvent::run_started && record.time == sim::Instant{};
    }
    if (!record.trigger || record.time < previous->time || record.time >= sim::never) return false;
    return record.kind.number() < sim::first_lab_event ? fits_engine(record) : fits_lab(record);
  }

 private:
  // Packets, copies and offsets are counted as they are made, so none outruns the trace by much.
  bool is_count(std::int64_t number) const { return number >= 0 && number <= 2 * records_ + 1000; }

  bool is_in(const Record& record, PlaceKind kind) const {
    return record.place && topology_[record.place].kind == kind;
  }

  bool fits_engine(const Record& record) const {
    switch (record.kind.as<EngineEvent>()) {
      case EngineEvent::run_started:
        return false;
      case EngineEvent::fault_struck:
        return record.item < faults_;
      case EngineEvent::packet_sent:
      case EngineEvent::packet_arrived:
      case EngineEvent::packet_lost:
        return record.node && record.peer && is_count(record.item) && is_count(record.value);
      case EngineEvent::link_cut:
      case EngineEvent::link_healed:
        return record.node && record.peer;
      default:
        return record.node && record.value >= 0;
    }
  }

  bool fits_copy(const Record& record) const {
    if (!record.subject || !record.place || is_table(topology_[record.place])) return false;
    if (record.kind == Event::copy_checked_out) return record.peer && record.value >= 0;
    return is_count(record.item) && (!is_in(record, PlaceKind::log) || is_count(record.value));
  }

  bool fits_effect(const Record& record) {
    const GroupId own = topology_.group_of(record.node);
    const GroupId group = own ? own : topology_.group_of(record.peer);
    if (!group || !record.subject || record.place != topology_[group].table) return false;
    if (topology_[group].shape != messaging::StateShape::balance) {
      return std::abs(record.value) <= scenario::limits::amount;
    }
    const auto account = std::pair(group, topology_.messages.key(record.subject));
    std::int64_t& balance = balances_.try_emplace(account, topology_.opening_balance).first->second;
    return std::abs(record.value - std::exchange(balance, record.value)) <=
           scenario::limits::amount;
  }

  bool fits_lab(const Record& record) {
    if (!record.node) return false;
    switch (record.kind.as<Event>()) {
      case Event::message_taken_up:
      case Event::order_committed:
      case Event::resent:
      case Event::publish_settled:
      case Event::reply_replayed:
        return static_cast<bool>(record.subject);
      case Event::copy_stored:
      case Event::copy_replicated:
      case Event::copy_moved_in:
      case Event::copy_absorbed:
      case Event::copy_checked_out:
      case Event::copy_returned:
      case Event::copy_removed:
      case Event::copy_aborted:
        return fits_copy(record);
      case Event::alarm_raised:
      case Event::redrive_started:
        return static_cast<bool>(record.place);
      case Event::marker_stored:
      case Event::watermark_advanced:
      case Event::leader_elected:
        return is_in(record, PlaceKind::log) && is_count(record.value);
      case Event::partition_offline:
      case Event::partition_added:
      case Event::partition_assigned:
      case Event::partition_revoked:
      case Event::isr_changed:
        return is_in(record, PlaceKind::log);
      case Event::group_moved:
        return is_in(record, PlaceKind::log) && topology_.group_of(record.peer) &&
               is_count(record.value);
      case Event::rebalance_started:
      case Event::rebalance_completed:
      case Event::member_removed:
      case Event::transaction_ended:
        return static_cast<bool>(record.peer);
      case Event::received:
      case Event::discarded:
      case Event::handler_started:
      case Event::handler_ended:
        return record.subject && topology_.group_of(record.node) && is_count(record.item);
      case Event::script_called:
      case Event::script_waits:
      case Event::script_rolled_back:
      case Event::script_failed:
        return topology_.group_of(record.node) && record.value >= 0 &&
               record.value <= scenario::limits::script_bytes + 1;
      case Event::effect:
        return fits_effect(record);
      case Event::dedup_row_stored:
      case Event::dedup_row_updated:
      case Event::dedup_row_removed:
        return record.subject && topology_.group_of(record.node) &&
               record.place == topology_[topology_.group_of(record.node)].dedup_table &&
               record.place;
      default:
        return true;
    }
  }

  const Topology& topology_;
  std::int64_t records_;
  std::size_t faults_;
  std::map<std::pair<GroupId, scenario::KeyId>, std::int64_t> balances_;
};

bool points_fit(const analysis::Run& run) {
  const auto fits = [&](const sim::ReachedPoint& reached) {
    const sim::SiteKind kind = sim::info_of(reached.point.site).kind;
    return reached.next_record.value <= run.trace.size() && kind != sim::SiteKind::control &&
           (sim::info_of(reached.point.site).noun == sim::Noun::none || reached.point.subject);
  };
  return std::ranges::is_sorted(run.points, {}, &sim::ReachedPoint::time) &&
         std::ranges::is_sorted(run.points, {}, &sim::ReachedPoint::next_record) &&
         std::ranges::all_of(run.points, fits);
}

bool anomaly_fits(const analysis::Run& run, GroupId group, const analysis::Anomaly& anomaly) {
  if (!anomaly.record) return false;
  const Record& record = run.trace[anomaly.record.value];
  if (anomaly.kind == AnomalyKind::lost) return true;
  if (record.subject != anomaly.message) return false;
  switch (anomaly.kind) {
    case AnomalyKind::stored_twice:
      return record.kind == Event::copy_stored;
    case AnomalyKind::redelivery:
      return record.kind == Event::handler_started;
    case AnomalyKind::dead_lettered:
      return record.place && run.topology[record.place].kind == PlaceKind::dead_letters;
    default:
      return record.kind == Event::effect && record.place == run.topology[group].table;
  }
}

bool group_report_fits(const analysis::Run& run, GroupId id) {
  const analysis::GroupReport& group = run.report.groups[id.value];
  const auto are_messages = [&](const analysis::MessageIds& ids) {
    return std::ranges::all_of(ids, [&](analysis::MessageId message) {
      return message.value >= 1 && message.value <= run.topology.messages.size();
    });
  };
  for (const analysis::MessageIds* ids : {&group.dead_lettered, &group.pending, &group.lost,
                                          &group.lost_after_ack, &group.refused, &group.phantoms}) {
    if (!are_messages(*ids) || !std::ranges::is_sorted(*ids)) return false;
  }
  const bool has_latency = group.latency_p50.has_value();
  return (!group.handled || are_messages(*group.handled)) &&
         (!group.effects || are_messages(*group.effects)) &&
         group.handled.has_value() == group.effects.has_value() &&
         group.latency_p99.has_value() == has_latency &&
         group.latency_max.has_value() == has_latency &&
         std::ranges::is_sorted(group.anomalies, {}, &analysis::Anomaly::record) &&
         std::ranges::all_of(group.anomalies, [&](const analysis::Anomaly& anomaly) {
           return anomaly_fits(run, id, anomaly);
         });
}

bool report_fits(const analysis::Run& run, std::size_t faults) {
  const analysis::Report& report = run.report;
  // A data lab's report is worked out again from its trace.
  const bool is_messaging = report.lab == scenario::Lab::messaging;
  for (std::size_t group = 0; is_messaging && group < report.groups.size(); ++group) {
    if (!group_report_fits(run, GroupId::at(group))) return false;
  }
  const auto is_fault = [&](std::size_t position) { return position >= 1 && position <= faults; };
  return (!is_messaging || report.sent == run.topology.messages.size()) &&
         report.end == run.trace.back().time && std::ranges::is_sorted(report.unfired_faults) &&
         std::ranges::all_of(report.unfired_faults, is_fault);
}

}  // namespace

void check_is_sound(const StoredRun& stored) {
  if (stored.altered_table) {
    refuse_damaged(stored.path, say("run_file.cause.altered", arg("table", *stored.altered_table)));
  }
  const auto require = [&](bool fits, std::string_view table) {
    if (!fits) refuse_damaged(stored.path, say("run_file.cause.misfit", arg("table", table)));
  };
  const analysis::Run& run = stored.run;
  const Topology& topology = run.topology;
  const scenario::Scenario& scenario = stored.lane.scenario;
  require(cast_fits(topology.cast, scenario), "nodes");
  require(topology.messages.size() == scenario.workload.size(), "messages");
  for (const Place& place : topology.places) require(place_fits(topology, place), "places");
  require(groups_fit(topology, scenario), "consumers");

  require(!run.trace.empty(), "records");
  RecordChecker checker(stored);
  for (std::size_t id = 0; id < run.trace.size(); ++id) {
    if (!checker.fits(run.trace[id], id == 0 ? nullptr : &run.trace[id - 1])) {
      refuse_damaged(stored.path, say("run_file.cause.bad_record", arg("id", id)));
    }
  }
  require(points_fit(run), "fault_points");
  require(report_fits(run, scenario.faults.size()), "report");
}

}  // namespace acklab::exports
