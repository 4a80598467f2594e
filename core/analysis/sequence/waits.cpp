#include "core/analysis/sequence/waits.hpp"

#include <fmt/format.h>

#include "core/analysis/record_kinds.hpp"
#include "core/analysis/record_names.hpp"
#include "core/analysis/timeline/playback_clock.hpp"
#include "core/analysis/timeline/sentence.hpp"
#include "core/analysis/words.hpp"
#include "core/messaging/names.hpp"
#include "core/scenario/settings/presets.hpp"
#include "core/text/catalogue.hpp"

namespace acklab::analysis::sequence {
namespace {

using messaging::Event;
using messaging::Problem;
using sim::EngineEvent;
using sim::Record;
using sim::RecordId;
using text::arg;

std::string_view timeout_name(Problem problem) {
  switch (problem) {
    case Problem::publish_timeout:
      return "publish";
    case Problem::call_timeout:
      return "call";
    case Problem::ack_timeout:
    case Problem::fetch_timeout:
    case Problem::request_timed_out:
      return "request";
    case Problem::delivery_timeout:
      return "delivery";
    case Problem::buffer_exhausted:
      return "buffer";
    case Problem::precondition_failed:
      return "consumer";
    default:
      return {};
  }
}

std::string_view wait_variant_of(const Sequence& sequence, const Record& record) {
  if (record.kind == Event::problem) return timeout_name(record.detail.as<Problem>());
  if (record.kind == Event::message_taken_up &&
      sequence.run->topology.cast.roster[record.node].publishes_for) {
    return "relay";
  }
  if (record.kind == EngineEvent::packet_sent && record.value > 1 && record.subject &&
      (record.detail == sim::Site::publish || record.detail == sim::Site::call)) {
    return "again";
  }
  return messaging::detail_name(record);
}

// The catalogue's most particular entry for a wait that this record ends. Empty if it has none.
std::string wait_key(const Sequence& sequence, const Record& record) {
  const std::string_view kind = kind_name(record);
  const std::string_view variant = wait_variant_of(sequence, record);
  const std::string_view broker = scenario::name_of(sequence.scenario->broker);
  for (const std::string& key : {fmt::format("sequence.wait.{}.{}.{}", broker, kind, variant),
                                 fmt::format("sequence.wait.{}.{}", kind, variant),
                                 fmt::format("sequence.wait.{}.any", kind)}) {
    if (text::has_phrase(key)) return key;
  }
  return {};
}

}  // namespace

Wait wait_before(const Sequence& sequence, const Item& item, sim::Instant since) {
  const sim::Duration length = sequence.time_of(item) - since;
  if (length < tempo_of(sequence.scenario->lab).shortest_fold) return {};

  // Back to the link of the chain that took most of the time. What follows it was waited for.
  std::vector<RecordId> chain;
  for (RecordId id = item.record;; id = sequence[id].trigger) {
    const Record& record = sequence[id];
    if (record.time - since < length / 2) return {true};
    chain.push_back(id);
    if (record.time - std::max(since, sequence[record.trigger].time) >= length / 2) break;
  }
  if (sequence[chain.back()].kind == Event::message_taken_up) {
    return {length >= shortest_fold_between_messages, chain.back()};
  }
  const sim::Instant woke = sequence[chain.back()].time;
  for (; !chain.empty() && sequence[chain.back()].time == woke; chain.pop_back()) {
    if (!wait_key(sequence, sequence[chain.back()]).empty()) return {true, chain.back()};
  }
  return {true};
}

std::string wait_words(const Sequence& sequence, sim::Duration length, RecordId ended_by) {
  if (!ended_by) return passing_words(length);
  const Record& record = sequence[ended_by];
  const auto name = [&](sim::NodeId node) {
    return node ? node_words(sequence.run->topology, node) : std::string();
  };
  const std::string packet =
      is_packet(record) ? packet_words(sequence.scenario->broker, record.detail.as<sim::Site>())
                        : "";
  const std::string cause = text::say(wait_key(sequence, record), arg("node", name(record.node)),
                                      arg("peer", name(record.peer)),
                                      arg("message", record.subject.value), arg("packet", packet));
  return text::say("window.wait.explained", arg("length", passing_words(length)),
                   arg("cause", cause));
}

}  // namespace acklab::analysis::sequence
