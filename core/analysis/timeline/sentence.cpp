#include "core/analysis/timeline/sentence.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/analysis/labs/data_lab.hpp"
#include "core/analysis/record_kinds.hpp"
#include "core/analysis/record_names.hpp"
#include "core/messaging/names.hpp"
#include "core/scenario/durations.hpp"
#include "core/scenario/fault_text.hpp"
#include "core/scenario/spelling.hpp"
#include "core/text/catalogue.hpp"

namespace acklab::analysis {
namespace {

using messaging::Event;
using messaging::Problem;
using messaging::Topology;
using scenario::BrokerKind;
using sim::EngineEvent;
using sim::Record;
using text::arg;
using text::say;

std::string_view effect_variant(const Topology& topology, const Record& effect) {
  const scenario::GroupId own = topology.group_of(effect.node);
  const scenario::GroupId group = own ? own : topology.group_of(effect.peer);
  return topology[group].shape == messaging::StateShape::ledger ? "" : "keyed";
}

std::string_view outage_variant(const Record& outage) {
  return outage.value >= sim::forever.micros / 2 ? "for_good" : "";
}

// The entry under its kind that fits a record best, where a kind has several.
std::string_view variant_of(const Topology& topology, const Record& record) {
  const sim::Code kind = record.kind;
  if (kind == EngineEvent::packet_sent) return record.subject && record.value > 1 ? "again" : "";
  if (kind == EngineEvent::node_crashed || kind == EngineEvent::node_paused)
    return outage_variant(record);
  if (kind == EngineEvent::node_stopped) return record.time == sim::Instant{} ? "not_yet" : "";
  if (kind == Event::copy_stored) return topology[record.place].first_replica ? "in_log" : "";
  if (kind == Event::copy_checked_out) return record.value > 0 ? "timed" : "";
  if (kind == Event::handler_started) return record.value > 0 ? "flagged" : "";
  if (kind == Event::dedup_row_updated) return record.value > 0 ? "open" : "";
  if (kind == Event::problem) return record.subject ? "of_message" : "";
  if (kind == Event::script_failed) return record.value > 0 ? "" : "unplaced";
  if (kind == Event::effect) return effect_variant(topology, record);
  return is_packet(record) ? "" : messaging::detail_name(record);
}

std::string in_sync_words(const Topology& topology, std::int64_t bits) {
  std::vector<std::string> names;
  for (const sim::NodeId broker : topology.cast.nodes_of(scenario::Role::broker)) {
    if (bits % 2 != 0) names.push_back(topology.cast.roster[broker].name);
    bits /= 2;
  }
  return names.empty() ? say("events.nobody") : scenario::join(names);
}

// The part of a sentence that a record's detail or value stands for.
std::string what_of(const Topology& topology, BrokerKind broker, const Record& record) {
  const auto about = [&](sim::Site site) {
    if (scenario::lab_of(site) != scenario::Lab::messaging) return scenario::site_words(site, {});
    const std::string table = record.subject ? "events.packet." : "events.bare_packet.";
    const std::string own = table + std::string(sim::info_of(site).name);
    return say(text::has_phrase(own) ? own : table + "usual",
               arg("packet", packet_words(broker, site)), arg("message", record.subject.value));
  };
  if (is_packet(record)) return about(record.detail.as<sim::Site>());
  if (record.kind == EngineEvent::fault_struck && record.value >= 0) {
    const auto site = static_cast<sim::Site>(record.value);
    if (sim::info_of(site).kind != sim::SiteKind::step) return about(site);
  }
  if (record.kind == Event::problem) return problem_words(broker, record.detail.as<Problem>());
  if (record.kind == Event::isr_changed) return in_sync_words(topology, record.value);
  if (has_cause(record)) return cause_words(record.detail.as<messaging::Cause>());
  const bool has_length = record.kind == EngineEvent::node_crashed ||
                          record.kind == EngineEvent::node_paused ||
                          record.kind == Event::copy_checked_out;
  return has_length ? scenario::format_duration({record.value}) : std::string();
}

// One node plays Kafka's controller and its coordinators. Only metadata is the controller's to
// tell a client.
bool is_coordinating(const Topology& topology, const Record& record, sim::NodeId node) {
  const sim::NodeId other = node == record.node ? record.peer : record.node;
  if (!other || topology.cast.part_of(node).role != scenario::Role::controller) return false;
  if (is_packet(record) && record.detail == sim::Site::metadata) return false;
  const scenario::Role role = topology.cast.part_of(other).role;
  return role != scenario::Role::broker && role != scenario::Role::controller;
}

}  // namespace

std::string node_words(const Topology& topology, sim::NodeId node) {
  return scenario::role_words(node_name(topology, node));
}

std::string place_words(const Topology& topology, sim::PlaceId place) {
  const messaging::Place& own = topology[place];
  const bool has_siblings = std::ranges::any_of(topology.places, [&](const auto& other) {
    return other.partition > 0 && other.name == own.name;
  });
  if (!has_siblings) return own.name;
  return say("events.partition", arg("name", own.name), arg("number", own.partition));
}

std::string sentence_of(const Run& run, BrokerKind broker, sim::RecordId id) {
  const Topology& topology = run.topology;
  const Record& record = run.trace[id.value];
  if (is_of_data_lab(record)) return data_lab(run.report.lab)->words(run, id, Voice::event);
  const bool is_of_script = record.kind.number() >= sim::Code(Event::script_called).number();
  const std::string kind =
      fmt::format("{}.{}", is_of_script ? "script.event" : "events", messaging::kind_name(record));
  std::string key = fmt::format("{}.{}", kind, variant_of(topology, record));
  if (!text::has_phrase(key)) key = kind + ".usual";

  const auto named = [&](sim::NodeId node) {
    if (!node) return std::string();
    return is_coordinating(topology, record, node) ? say("events.coordinator")
                                                   : node_words(topology, node);
  };
  return capitalised(say(key, arg("node", named(record.node)), arg("peer", named(record.peer)),
                         arg("place", record.place ? place_words(topology, record.place) : ""),
                         arg("message", record.subject.value), arg("value", record.value),
                         arg("item", record.item), arg("what", what_of(topology, broker, record))));
}

}  // namespace acklab::analysis
