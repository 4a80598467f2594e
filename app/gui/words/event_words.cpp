#include "app/gui/words/event_words.hpp"

#include <array>

#include "app/gui/words/lane_words.hpp"
#include "core/export/words/happenings.hpp"
#include "core/scenario/fault_text.hpp"
#include "core/text/catalogue.hpp"

namespace acklab::gui {
namespace {

using messaging::Event;
using sim::Record;
using text::arg;
using text::say;

scenario::ActionVerb action_in(const Record& record) {
  if (record.kind == Event::stop_requested) return scenario::ActionVerb::stop;
  return record.kind == Event::redrive_started ? scenario::ActionVerb::redrive
                                               : scenario::ActionVerb::add_partitions;
}

}  // namespace

Sign with_icon(exports::Sign sign) {
  // In the order of the marks.
  constexpr std::array<Icon, analysis::sequence::mark_count> icons{
      Icon::none,    Icon::cross, Icon::clock, Icon::replay,    Icon::bolt, Icon::pause,
      Icon::warning, Icon::tick,  Icon::lost,  Icon::duplicate, Icon::late};
  return {std::move(sign.words), icons.at(static_cast<std::size_t>(sign.mark)), sign.tone};
}

std::string words_about(const LaneRun& lane, std::string_view key, sim::Subject subject) {
  return say(analysis::key_in(lane.lab(), key),
             arg("message", scenario::subject_words(noun_of(lane.lab()), subject)));
}

std::string common_packet_words(const Comparison& comparison, sim::Site site) {
  return exports::common_packet_words(comparison.broker(), site);
}

Sign sign_of(scenario::ActionVerb verb) {
  // In the order of the verbs.
  constexpr std::array icons{Icon::envelope, Icon::replay, Icon::stop, Icon::play, Icon::node};
  return {{}, icons.at(static_cast<std::size_t>(verb)), Tone::accent};
}

Sign sign_of(analysis::Life life) {
  return with_icon(exports::sign_of(life));
}

Sign sign_of(analysis::AnomalyKind kind) {
  return with_icon(exports::sign_of(kind));
}

Sign sign_of(sim::Verb verb) {
  return with_icon(exports::sign_of(verb));
}

Sign sign_of(const Comparison& comparison, const analysis::Marker& marker) {
  const LaneRun& lane = *comparison.lanes[marker.lane];
  const Record& record = lane.timeline[marker.record];
  Sign sign = with_icon(exports::sign_of(played(lane), marker, comparison.broker()));
  if (!marker.anomaly && record.kind != sim::EngineEvent::fault_struck) {
    sign.icon = sign_of(action_in(record)).icon;
  }
  return sign;
}

Sign remark_on(const LaneRun& lane, sim::RecordId id) {
  return {remark_words(played(lane), id)};
}

std::string brief_remark_on(const LaneRun& lane, sim::RecordId id) {
  return brief_remark_words(played(lane), id);
}

std::string fault_words(const Comparison& comparison, const sim::Fault& fault) {
  const bool is_renamed =
      comparison.broker() == scenario::BrokerKind::none &&
      (fault.site == sim::Site::publish || fault.site == sim::Site::publish_ack);
  if (!is_renamed) return scenario::describe(fault);
  return say("window.faults.on_stage", arg("fault", scenario::describe(fault)),
             arg("packet", common_packet_words(comparison, *fault.site)));
}

std::string marker_hint(const Comparison& comparison, const analysis::Marker& marker) {
  const LaneRun& lane = *comparison.lanes[marker.lane];
  const Record& record = lane.timeline[marker.record];
  std::string what = sign_of(comparison, marker).words;
  if (!marker.anomaly && record.kind == sim::EngineEvent::fault_struck) {
    what = fault_words(comparison, lane.lane.scenario.faults[record.item]);
  } else if (comparison.lanes.size() > 1) {
    what = say("window.marker.in_lane", arg("what", what), arg("lane", lane.lane.name));
  }
  return say("window.marker.hint", arg("what", what), arg("time", clock_words(marker.time)));
}

std::string fold_length_words(const analysis::Fold& fold) {
  return analysis::passing_words(fold.until - fold.from);
}

std::string fold_words(const Comparison& comparison, const analysis::Fold& fold) {
  return exports::fold_words(played(*comparison.lanes[fold.lane]), fold);
}

}  // namespace acklab::gui
