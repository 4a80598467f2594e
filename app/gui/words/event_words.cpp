#include "app/gui/words/event_words.hpp"

#include <array>

#include <fmt/format.h>

#include "app/gui/words/lane_words.hpp"
#include "core/analysis/labs/data_lab.hpp"
#include "core/analysis/record_names.hpp"
#include "core/messaging/names.hpp"
#include "core/scenario/durations.hpp"
#include "core/scenario/fault_text.hpp"
#include "core/text/catalogue.hpp"

namespace acklab::gui {
namespace {

using analysis::AnomalyKind;
using analysis::Life;
using messaging::Event;
using messaging::Problem;
using sim::Record;
using text::arg;
using text::say;

std::string wait_words(const LaneRun& lane, const Record& record) {
  const sim::Code kind = record.kind;
  if (kind == Event::problem) {
    return problem_words(lane.lane.scenario.broker, record.detail.as<Problem>());
  }
  if (kind == Event::member_removed || kind == Event::copy_returned ||
      kind == Event::copy_removed) {
    return cause_words(record.detail.as<messaging::Cause>());
  }
  const std::string node = record.node ? node_name(lane.run.topology, record.node) : "";
  return say(fmt::format("window.wait.{}", analysis::kind_name(record)), arg("node", node),
             arg("message", record.subject.value));
}

Sign fault_sign(const Comparison& comparison, const Record& record) {
  const auto verb = record.detail.as<sim::Verb>();
  Sign sign = sign_of(verb);
  const bool names_a_site =
      verb != sim::Verb::crash && verb != sim::Verb::pause && record.value >= 0;
  if (!names_a_site) return sign;
  const std::string what = common_packet_words(comparison, static_cast<sim::Site>(record.value));
  const std::string key = verb == sim::Verb::fail ? "window.marker.fail" : "window.marker.packet";
  sign.words = say(record.subject ? key + "_of" : key, arg("what", what),
                   arg("message", record.subject.value));
  return sign;
}

Sign action_sign(const LaneRun& lane, const Record& record) {
  using scenario::ActionVerb;
  ActionVerb verb = ActionVerb::add_partitions;
  if (record.kind == Event::stop_requested) verb = ActionVerb::stop;
  if (record.kind == Event::redrive_started) verb = ActionVerb::redrive;
  Sign sign = sign_of(verb);
  sign.words = say(fmt::format("window.marker.{}", analysis::kind_name(record)),
                   arg("node", record.node ? node_name(lane.run.topology, record.node) : ""));
  return sign;
}

}  // namespace

std::string words_about(const LaneRun& lane, std::string_view key, sim::Subject subject) {
  return say(analysis::key_in(lane.lab(), key),
             arg("message", scenario::subject_words(noun_of(lane.lab()), subject)));
}

std::string common_packet_words(const Comparison& comparison, sim::Site site) {
  if (const auto broker = comparison.broker()) return packet_words(*broker, site);
  return say(fmt::format("window.packet.{}", sim::info_of(site).name));
}

Sign sign_of(scenario::ActionVerb verb) {
  // In the order of the verbs.
  constexpr std::array icons{Icon::envelope, Icon::replay, Icon::stop, Icon::play, Icon::node};
  return {{}, icons.at(static_cast<std::size_t>(verb)), Tone::accent};
}

Sign sign_of(Life life) {
  switch (life) {
    case Life::down:
      return {say("window.life.down"), Icon::bolt, Tone::danger};
    case Life::paused:
      return {say("window.life.paused"), Icon::pause, Tone::danger};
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
  using analysis::AnomalyKind;
  switch (kind) {
    case AnomalyKind::stored_twice:
      return {say("explore.events.stored_twice"), Icon::duplicate, Tone::duplicate};
    case AnomalyKind::redelivery:
      return {say("explore.events.redelivered"), Icon::replay, Tone::duplicate};
    case AnomalyKind::duplicate:
      return {say("window.row.twice"), Icon::duplicate, Tone::duplicate};
    case AnomalyKind::order_break:
      return {say("window.row.late"), Icon::late, Tone::late};
    case AnomalyKind::lost:
      return {say("window.miss.lost.word"), Icon::lost, Tone::danger};
    case AnomalyKind::dead_lettered:
      return {say("explore.events.dead_letter"), Icon::warning, Tone::danger};
    case AnomalyKind::failed:
      return {say("labs.anomaly.failed"), Icon::warning, Tone::danger};
    case AnomalyKind::phantom:
      break;
  }
  return {say("window.row.phantom"), Icon::warning, Tone::duplicate};
}

Sign sign_of(sim::Verb verb) {
  constexpr std::array icons{Icon::cross, Icon::clock, Icon::duplicate, Icon::warning,
                             Icon::bolt,  Icon::pause, Icon::cross};
  return {say(fmt::format("window.verb.{}", scenario::info_of(verb).name)),
          icons.at(static_cast<std::size_t>(verb)), Tone::danger};
}

Sign sign_of(const Comparison& comparison, const analysis::Marker& marker) {
  const LaneRun& lane = *comparison.lanes[marker.lane];
  const Record& record = lane.timeline[marker.record];
  if (!marker.anomaly) {
    return record.kind == sim::EngineEvent::fault_struck ? fault_sign(comparison, record)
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
      return {about("window.marker.lost"), Icon::lost, Tone::danger};
    case AnomalyKind::order_break:
      return {about("window.marker.late"), Icon::late, Tone::late};
    case AnomalyKind::dead_lettered:
      return {about("window.marker.dead_lettered"), Icon::warning, Tone::danger};
    case AnomalyKind::phantom:
      return {about("window.marker.phantom"), Icon::warning, Tone::duplicate};
    default:
      return {about("window.marker.twice"), Icon::duplicate, Tone::duplicate};
  }
}

Sign remark_on(const LaneRun& lane, sim::RecordId id) {
  const Record& record = lane.timeline[id];
  if (record.kind == Event::problem || record.kind == Event::member_removed) {
    return {wait_words(lane, record)};
  }
  return {say(fmt::format("window.remark.{}", analysis::kind_name(record)),
              arg("message", record.subject.value))};
}

std::string brief_remark_on(const LaneRun& lane, sim::RecordId id) {
  const Record& record = lane.timeline[id];
  if (record.kind == Event::problem) {
    const std::string key =
        fmt::format("window.brief.{}", messaging::name_of(record.detail.as<Problem>()));
    if (text::has_phrase(key)) return say(key);
  }
  return remark_on(lane, id).words;
}

std::string marker_hint(const Comparison& comparison, const analysis::Marker& marker) {
  const LaneRun& lane = *comparison.lanes[marker.lane];
  const Record& record = lane.timeline[marker.record];
  std::string what = sign_of(comparison, marker).words;
  if (!marker.anomaly && record.kind == sim::EngineEvent::fault_struck) {
    what = scenario::describe(lane.lane.scenario.faults[record.item]);
  } else if (comparison.lanes.size() > 1) {
    what = say("window.marker.in_lane", arg("what", what), arg("lane", lane.lane.name));
  }
  return say("window.marker.hint", arg("what", what), arg("time", clock_words(marker.time)));
}

std::string fold_length_words(const analysis::Fold& fold) {
  return analysis::passing_words(fold.until - fold.from);
}

std::string fold_words(const Comparison& comparison, const analysis::Fold& fold) {
  if (!fold.ended_by) return fold_length_words(fold);
  const LaneRun& lane = *comparison.lanes[fold.lane];
  return say("window.wait.explained", arg("length", fold_length_words(fold)),
             arg("cause", wait_words(lane, lane.timeline[fold.ended_by])));
}

}  // namespace acklab::gui
