#pragma once

#include <string>
#include <vector>

#include "app/gui/look/theme.hpp"
#include "app/gui/session/comparison.hpp"

// Sentences about a scenario and how a lane of it stands.
namespace acklab::gui {

std::string number_words(std::int64_t number);  // "12,500"
std::string clock_words(sim::Instant instant);  // "30.214 s", "1:00:05.002"
std::string capitalised(std::string words);
std::string in_capitals(std::string words);
std::string_view broker_name(scenario::BrokerKind broker);

std::string title_of(const Comparison& comparison);
// The file's description while that is still true; otherwise built from the workload and faults.
std::string story_of(const Comparison& comparison);
// What the lane's settings make it do: "retry, ack last".
std::string subtitle_of(const scenario::Scenario& scenario);

struct Finding {
  std::string words;
  Tone tone = Tone::neutral;
};

// What is wrong with a group's money at the cursor, worst first. "Correct" only at the end.
std::vector<Finding> verdict_of(const LaneRun& lane, scenario::GroupId group,
                                analysis::Cursor cursor);

}  // namespace acklab::gui
