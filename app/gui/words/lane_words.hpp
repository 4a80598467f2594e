#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "app/gui/look/theme.hpp"
#include "app/gui/session/comparison.hpp"
#include "core/analysis/words.hpp"

// Sentences about a scenario and how a lane of it stands.
namespace acklab::gui {

using analysis::broker_name;
using analysis::capitalised;
using analysis::clock_words;
using analysis::count_words;
using analysis::in_capitals;
using analysis::number_words;

// The file's description while that is still true; otherwise built from the workload and faults.
std::string story_of(const Comparison& comparison);
// What a lane's settings make it do: "retry", "ack last".
Traits traits_of(const scenario::Scenario& scenario);
// Those of each lane, with what sets it apart first. Lanes that would read alike name their
// settings.
std::vector<Traits> contrast(std::span<const std::shared_ptr<const LaneRun>> lanes);

// How a run ended, if there is more to say than that it drained.
std::string ending_of(const analysis::Report& report);

struct Finding {
  std::string words;
  Tone tone = Tone::neutral;
};

// What is wrong with a group's money at the cursor, worst first. "Correct" only at the end.
std::vector<Finding> verdict_of(const LaneRun& lane, scenario::GroupId group,
                                analysis::Cursor cursor);

}  // namespace acklab::gui
