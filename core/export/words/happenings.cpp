#include "core/export/words/happenings.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/analysis/labs/data_lab.hpp"
#include "core/analysis/record_names.hpp"
#include "core/analysis/words.hpp"
#include "core/messaging/names.hpp"
#include "core/scenario/fault_text.hpp"

namespace acklab::exports {
namespace {

using analysis::AnomalyKind;
using analysis::Life;
using analysis::node_name;
using messaging::Event;
using messaging::Problem;
using sim::Record;
using text::arg;
using text::say;

std::string wait_words(const PlayedLane& lane, const Record& record) {
  const sim::Code kind = record.kind;
  if (kind == Event::problem) {
    return analysis::problem_words(lane.lane.scenario.broker, record.detail.as<Problem>());
  }
  if (kind == Event::member_removed || kind == Event::copy_returned ||
      kind == Event::copy_removed) {
    return analysis::cause_words(record.detail.as<messaging::Cause>());
  }
  const std::string node = record.node ? node_name(lane.run.topology, record.node) : "";
  return say(fmt::format("window.wait.{}", analysis::kind_name(record)), arg("node", node),
             arg("message", record.subject.value));
}

Sign fault_sign(std::optional<scenario::BrokerKind> broker, const Record& record) {
  const auto verb = record.detail.as<sim::Verb>();
  Sign sign = sign_of(verb);
  const bool names_a_site =
      verb != sim::Verb::crash && verb != sim::Verb::pause && record.value >= 0;
  if (!names_a_site) return sign;
  const std::string what = common_packet_words(broker, static_cast<sim::Site>(record.value));
  const std::string key = verb == sim::Verb::fail ? "window.marker.fail" : "window.marker.packet";
  sign.words = say(record.subject ? key + "_of" : key, arg("what", what),
                   arg("message", record.subject.value));
  return sign;
}

Sign action_sign(const PlayedLane& lane, const Record& record) {
  return {say(fmt::format("window.marker.{}", analysis::kind_name(record)),
              arg("node", record.node ? node_name(lane.run.topology, record.node) : "")),
          Mark::repeated, Tone::accent};
}

}  // namespace

Sign sign_of(Life life) {
  switch (life) {
    case Life::down:
      return {say("window.life.down"), Mark::crash, Tone::danger};
    case Life::paused:
      return {say("window.life.paused"), Mark::freeze, Tone::danger};
    case Life::stopped:
      return {say("window.life.stopped")};
    case Life::not_started:
      return {say("window.life.not_started")};
    case Life::up:
      break;
  }
  return {};
}

Sign sign_of(analysis::AnomalyKind kind) {
  switch (kind) {
    case AnomalyKind::stored_twice:
      return {say("explore.events.stored_twice"), Mark::duplicate, Tone::duplicate};
    case AnomalyKind::redelivery:
      return {say("explore.events.redelivered"), Mark::repeated, Tone::duplicate};
    case AnomalyKind::duplicate:
      return {say("window.row.twice"), Mark::duplicate, Tone::duplicate};
    case AnomalyKind::order_break:
      return {say("window.row.late"), Mark::late, Tone::late};
    case AnomalyKind::lost:
      return {say("window.miss.lost.word"), Mark::lost, Tone::danger};
    case AnomalyKind::dead_lettered:
      return {say("explore.events.dead_letter"), Mark::error, Tone::danger};
    case AnomalyKind::failed:
      return {say("labs.anomaly.failed"), Mark::error, Tone::danger};
    case AnomalyKind::phantom:
      break;
  }
  return {say("window.row.phantom"), Mark::error, Tone::duplicate};
}

Sign sign_of(sim::Verb verb) {
  constexpr std::array marks{Mark::dropped, Mark::delayed, Mark::duplicate, Mark::error,
                             Mark::crash,   Mark::freeze,  Mark::dropped};
  return {say(fmt::format("window.verb.{}", scenario::info_of(verb).name)),
          marks.at(static_cast<std::size_t>(verb)), Tone::danger};
}

Sign sign_of(const PlayedLane& lane, const analysis::Marker& marker,
             std::optional<scenario::BrokerKind> broker) {
  const Record& record = lane.timeline[marker.record];
  if (!marker.anomaly) {
    return record.kind == sim::EngineEvent::fault_struck ? fault_sign(broker, record)
                                                         : action_sign(lane, record);
  }
  if (lane.lab() != scenario::Lab::messaging) {
    Sign sign = sign_of(*marker.anomaly);
    sign.words = analysis::anomaly_words(*marker.anomaly, marker.message);
    return sign;
  }
  const auto about = [&](std::string_view key) {
    return say(key, arg("message", marker.message.value));
  };
  switch (*marker.anomaly) {
    case AnomalyKind::lost:
      return {about("window.marker.lost"), Mark::lost, Tone::danger};
    case AnomalyKind::order_break:
      return {about("window.marker.late"), Mark::late, Tone::late};
    case AnomalyKind::dead_lettered:
      return {about("window.marker.dead_lettered"), Mark::error, Tone::danger};
    case AnomalyKind::phantom:
      return {about("window.marker.phantom"), Mark::error, Tone::duplicate};
    default:
      return {about("window.marker.twice"), Mark::duplicate, Tone::duplicate};
  }
}

std::string common_packet_words(std::optional<scenario::BrokerKind> broker, sim::Site site) {
  if (broker) return analysis::packet_words(*broker, site);
  return say(fmt::format("window.packet.{}", sim::info_of(site).name));
}

std::string remark_words(const PlayedLane& lane, sim::RecordId id) {
  const Record& record = lane.timeline[id];
  if (record.kind == Event::problem || record.kind == Event::member_removed) {
    return wait_words(lane, record);
  }
  return say(fmt::format("window.remark.{}", analysis::kind_name(record)),
             arg("message", record.subject.value));
}

std::string brief_remark_words(const PlayedLane& lane, sim::RecordId id) {
  const Record& record = lane.timeline[id];
  if (record.kind == Event::problem) {
    const std::string key =
        fmt::format("window.brief.{}", messaging::name_of(record.detail.as<Problem>()));
    if (text::has_phrase(key)) return say(key);
  }
  return remark_words(lane, id);
}

std::string fold_words(const PlayedLane& lane, const analysis::Fold& fold) {
  std::string length = analysis::passing_words(fold.until - fold.from);
  if (!fold.ended_by) return length;
  return say("window.wait.explained", arg("length", length),
             arg("cause", wait_words(lane, lane.timeline[fold.ended_by])));
}

bool carries_the_message(sim::Site site) {
  using sim::Site;
  return site == Site::publish || site == Site::deliver || site == Site::call ||
         site == Site::extra_copy || site == Site::dead_letter;
}

std::string flight_words(scenario::BrokerKind broker, const analysis::Flight& flight,
                         bool is_lost) {
  const char* key = "window.wire.packet";
  if (flight.attempt > 1 && carries_the_message(flight.site)) key = "window.wire.again";
  if (flight.messages > 1) key = "window.wire.batch";
  if (is_lost) key = "window.wire.lost";
  return say(key, arg("packet", analysis::packet_words(broker, flight.site)),
             arg("count", flight.messages));
}

}  // namespace acklab::exports
