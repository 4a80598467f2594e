#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include "core/analysis/record_kinds.hpp"
#include "core/analysis/run.hpp"
#include "core/messaging/events.hpp"

namespace acklab::analysis {

using RecordIds = std::span<const sim::RecordId>;

// A part of the trace, with both ends in it. By default all of it.
struct Stretch {
  sim::RecordId from{0};
  sim::RecordId to;
};

// A trace, indexed for the questions that an explanation asks of it. A lookup that finds nothing
// returns no record, and any lookup may be given none. It keeps references to its arguments.
class Evidence {
 public:
  using Test = std::function<bool(const sim::Record&)>;

  Evidence(const scenario::Scenario& scenario, const Run& run);

  const scenario::Scenario& scenario() const { return scenario_; }
  const Run& run() const { return run_; }
  const messaging::Topology& topology() const { return run_.topology; }
  // For no record, one whose fields are all empty.
  const sim::Record& operator[](sim::RecordId id) const;

  RecordIds about(MessageId message, Stretch stretch = {}) const;
  // What befalls nodes, links, groups and partitions, and every handler that fails.
  RecordIds incidents(Stretch stretch = {}) const;
  // Every move of a Kafka group's offset.
  RecordIds moves(Stretch stretch = {}) const;
  RecordIds effects(Stretch stretch = {}) const;

  sim::RecordId first(RecordIds ids, const Test& test) const;
  sim::RecordId last(RecordIds ids, const Test& test) const;

  // The way back from an effect: its handler_started, that one's received, and so on.
  sim::RecordId handling_behind(sim::RecordId id, sim::NodeId consumer) const;
  sim::RecordId handling_behind(sim::RecordId effect) const;
  sim::RecordId receipt_behind(sim::RecordId handling) const;
  // When the copy last joined the log or queue that the group reads. With no broker, the receipt.
  sim::RecordId arrival_behind(sim::RecordId handling) const;
  // When that copy was made.
  sim::RecordId origin_behind(sim::RecordId handling) const;
  // The packet_sent of the last such packet to bring the record's message before it.
  sim::RecordId packet_behind(sim::RecordId id, sim::Site site) const;

  // The fault_struck records of the faults that met this packet_sent, for any message in it.
  std::vector<sim::RecordId> strikes_on(sim::RecordId packet) const;
  // The fault_struck behind a lost packet, a crash, a pause or a cut; or the record, if it is one.
  sim::RecordId strike_behind(sim::RecordId id) const;
  const sim::Fault& fault_of(sim::RecordId strike) const;
  // Until when a crash, a pause, a stop or a cut lasted.
  sim::Instant end_of_outage(sim::RecordId outage) const;

  // Is it that group, or a stage before it?
  bool feeds(scenario::GroupId earlier, scenario::GroupId group) const;
  // Is the record on a message's way to this group: at a producer, a broker or a stage before it?
  bool leads_to(scenario::GroupId group, const sim::Record& record) const;
  bool leads_to(scenario::GroupId group, sim::NodeId node) const;
  scenario::Role role_of(sim::NodeId node) const;
  bool is_in(const sim::Record& record, messaging::PlaceKind kind) const;

  // Those in force on that consumer at that time, since an action may start it with its own.
  const scenario::ConsumerSettings& consumer_settings(sim::NodeId node, sim::Instant time) const;
  const scenario::ProducerSettings& producer_settings(MessageId message) const;
  const scenario::VendorSettings& vendor_settings(sim::NodeId node, sim::Instant time) const;

 private:
  bool holds_copy(const sim::Record& record, const sim::Record& handling) const;

  const scenario::Scenario& scenario_;
  const Run& run_;
  std::vector<std::uint32_t> message_starts_;  // into `by_message_`
  std::vector<sim::RecordId> by_message_;
  std::vector<sim::RecordId> incidents_;
  std::vector<sim::RecordId> moves_;
  std::vector<sim::RecordId> effects_;
  // What ends outages: by node and no peer, or by the two ends of a link.
  std::map<std::pair<sim::NodeId, sim::NodeId>, std::vector<sim::RecordId>> recoveries_;
};

inline Evidence::Test is(sim::Code kind) {
  return [kind](const sim::Record& record) { return record.kind == kind; };
}

inline Evidence::Test is(sim::Code kind, sim::Code detail) {
  return [=](const sim::Record& record) { return record.kind == kind && record.detail == detail; };
}

}  // namespace acklab::analysis
