#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "app/gui/session/draft.hpp"
#include "app/gui/session/fault_menu.hpp"
#include "core/analysis/timeline/markers.hpp"

namespace acklab::gui {

// The window keeps every record of every lane, so it takes no more messages than this over all.
inline constexpr std::uint64_t most_messages_shown = 600'000;

struct LaneRun {
  explicit LaneRun(scenario::Lane settings);
  LaneRun(const LaneRun&) = delete;  // the timeline points into the run
  LaneRun& operator=(const LaneRun&) = delete;
  ~LaneRun() = default;

  scenario::Lane lane;
  analysis::Run run;
  analysis::Timeline timeline;
};

// Everything that is worked out from a draft. It never changes, so any thread may read it.
struct Comparison {
  Draft draft;
  scenario::Scenario base;
  std::vector<std::string> warnings;
  std::vector<std::unique_ptr<const LaneRun>> lanes;
  analysis::PlaybackClock clock;
  std::vector<analysis::Marker> markers;
  std::vector<FaultSpot> fault_spots;

  // None if the lanes differ in it.
  std::optional<scenario::BrokerKind> broker() const;
  bool strikes(std::size_t fault_position) const;
};

// Loads the draft, and refuses what is too large to show. Throws scenario::BadInput.
scenario::ScenarioFile load_to_show(const Draft& draft);
// Runs every lane. Throws likewise.
std::shared_ptr<const Comparison> compare(Draft draft);

// When the two first go different ways in any lane. None if they never do.
std::optional<sim::Instant> first_difference(const Comparison& one, const Comparison& other);

}  // namespace acklab::gui
