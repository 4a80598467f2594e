#include "core/analysis/timeline/markers.hpp"

#include <map>
#include <tuple>

namespace acklab::analysis {
namespace {

constexpr PlayTime same_moment{2.0};

// A second stored copy and a redelivery are how the protocols work; they harm nobody yet.
bool is_harm(AnomalyKind kind) {
  return kind != AnomalyKind::stored_twice && kind != AnomalyKind::redelivery;
}

bool is_marked(const sim::Record& record) {
  using messaging::Event;
  return record.kind == sim::EngineEvent::fault_struck || record.kind == Event::stop_requested ||
         record.kind == Event::redrive_started || record.kind == Event::partition_added;
}

std::vector<Marker> every_marker(std::span<const Run* const> lanes, const PlaybackClock& clock) {
  std::vector<Marker> markers;
  for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
    const Run& run = *lanes[lane];
    const auto mark = [&](sim::RecordId id, std::optional<AnomalyKind> kind, MessageId message) {
      const sim::Instant time = run.trace[id.value].time;
      markers.push_back({time, clock.position_of(time), lane, id, kind, message});
    };
    for (std::size_t index = 0; index < run.trace.size(); ++index) {
      if (!is_marked(run.trace[index])) continue;
      mark(sim::RecordId::at(index), std::nullopt, run.trace[index].subject);
    }
    for (const GroupReport& group : run.report.groups) {
      for (const Anomaly& anomaly : group.anomalies) {
        if (is_harm(anomaly.kind)) mark(anomaly.record, anomaly.kind, anomaly.message);
      }
    }
  }
  std::ranges::stable_sort(markers, {}, &Marker::time);
  return markers;
}

}  // namespace

std::vector<Marker> find_markers(std::span<const Run* const> lanes, const PlaybackClock& clock) {
  std::vector<Marker> markers;
  std::map<std::tuple<std::optional<AnomalyKind>, MessageId, std::optional<std::uint32_t>>, Marker>
      last_of_kind;
  for (const Marker& marker : every_marker(lanes, clock)) {
    const sim::Record& record = lanes[marker.lane]->trace[marker.record.value];
    std::optional<std::uint32_t> fault;
    if (!marker.anomaly && record.kind == sim::EngineEvent::fault_struck) fault = record.item;
    const auto [last, is_first] =
        last_of_kind.try_emplace({marker.anomaly, marker.message, fault}, marker);
    const bool is_echo =
        last->second.time == marker.time ||
        (last->second.lane != marker.lane && marker.position - last->second.position < same_moment);
    if (!is_first && is_echo) continue;
    last->second = marker;
    markers.push_back(marker);
  }
  return markers;
}

}  // namespace acklab::analysis
