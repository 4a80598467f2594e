#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "app/gui/look/theme.hpp"
#include "app/gui/session/comparison.hpp"
#include "core/analysis/words.hpp"
#include "core/export/words/score.hpp"
#include "core/export/words/traits.hpp"

// Sentences about a scenario and how a lane of it stands.
namespace acklab::gui {

using analysis::broker_name;
using analysis::capitalised;
using analysis::clock_words;
using analysis::count_words;
using analysis::in_capitals;
using analysis::number_words;
using exports::ending_of;
using exports::Finding;
using exports::traits_of;

inline exports::PlayedLane played(const LaneRun& lane) {
  return {lane.lane, lane.run, lane.timeline};
}

// The file's description while that is still true; otherwise built from the workload and faults.
std::string story_of(const Comparison& comparison);
std::string on_one_line(std::string_view text);

// "p50 19 ms · p99 2 s". The group must have had an effect.
std::string latency_words(const analysis::GroupReport& report);

std::vector<Traits> contrast(std::span<const std::shared_ptr<const LaneRun>> lanes);

inline std::vector<Finding> verdict_of(const LaneRun& lane, scenario::GroupId group,
                                       analysis::Cursor cursor) {
  return exports::verdict_of(played(lane), group, cursor);
}

}  // namespace acklab::gui
