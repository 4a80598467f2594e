#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "app/gui/session/draft.hpp"
#include "app/gui/session/fault_menu.hpp"
#include "core/analysis/database/database.hpp"
#include "core/analysis/divergence.hpp"
#include "core/analysis/sequence/layout.hpp"
#include "core/analysis/timeline/markers.hpp"
#include "core/lake/query.hpp"
#include "core/scenario/editing/edits.hpp"

namespace acklab::gui {

// The window keeps every record of every lane, so it takes no more messages than this over all.
inline constexpr std::uint64_t most_messages_shown = 600'000;

using analysis::Watcher;

// Thrown when a Watcher has given the work up.
struct Cancelled {};

// What a lake's rows would be as other files. Empty for the other labs.
struct LakeStudy {
  std::vector<lake::Layouts> layouts;
  std::vector<lake::Projection> projections;
};

struct LaneRun {
  explicit LaneRun(const scenario::Lane& settings, const Watcher& watch = {});
  // For settings that make the same run as the twin's.
  LaneRun(scenario::Lane settings, const LaneRun& twin);
  explicit LaneRun(const std::shared_ptr<const exports::StoredRun>& stored);

 private:
  struct Outcome;

  LaneRun(std::shared_ptr<const Outcome> outcome, scenario::Lane settings);

  std::shared_ptr<const Outcome> outcome_;

 public:
  scenario::Lane lane;
  const analysis::Run& run;
  const analysis::Timeline& timeline;
  const analysis::Database& database;
  const analysis::sequence::Layout& diagram;  // under the usual filter
  const LakeStudy& study;

  scenario::Lab lab() const { return lane.scenario.lab; }
  // The one that a lane is judged by.
  scenario::GroupId last_group() const {
    return scenario::GroupId::at(run.report.groups.size() - 1);
  }
};

using Traits = std::vector<std::string>;

// Some lanes of a draft, on one clock. It never changes, so any thread may read it.
struct Comparison {
  Draft draft;
  scenario::Scenario base;
  std::vector<std::string> warnings;
  std::vector<std::shared_ptr<const LaneRun>> lanes;
  analysis::PlaybackClock clock;
  std::vector<analysis::Marker> markers;
  std::vector<FaultSpot> fault_spots;
  std::vector<scenario::WrittenAction> actions;  // with a lane's own, if it is here alone
  std::optional<analysis::Divergence> divergence;
  std::vector<Traits> traits;  // by lane
  std::vector<scenario::TalkStop> stops;

  // None if the lanes differ in it, or are of another lab.
  std::optional<scenario::BrokerKind> broker() const;
  bool plans(const sim::Fault& fault) const;
  bool strikes(std::size_t fault_position) const;
  // Its lanes all end on the same money and the same harm, but not equally soon.
  bool differs_only_in_latency() const;
};

// Everything that is worked out from a draft.
struct Runs {
  std::shared_ptr<const Comparison> together;
  // Each run that can be explored: the base scenario unless the file has lanes, and then each lane.
  std::vector<std::shared_ptr<const Comparison>> alone;
  bool has_own_lanes = false;

  const LaneRun& lane(std::size_t index) const { return *alone.at(index)->lanes.front(); }
  std::optional<std::size_t> find(std::string_view lane_name) const;
};

// Loads the draft, and refuses what is too large to show. Throws scenario::BadInput.
scenario::ScenarioFile load_to_show(const Draft& draft);
// Runs every lane, unless the draft has a stored run, which is then the only one. Throws likewise.
std::shared_ptr<const Runs> run_lanes(Draft draft, const Watcher& watch = {});

// When the two first go different ways in any lane. None if they never do.
std::optional<sim::Instant> first_difference(const Comparison& one, const Comparison& other);

}  // namespace acklab::gui
