#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "core/course/lessons/stage_tabs.hpp"
#include "core/course/outcomes.hpp"

// The parts of the window that a lesson can name.
namespace acklab::course {

enum class StageView : std::uint8_t { explore, compare };

inline constexpr auto stage_view_names = std::to_array<std::string_view>({"explore", "compare"});

enum class TargetKind : std::uint8_t {
  stage,
  node,
  packet,
  table,    // a place: a business table, a queue, a log, the dead letters
  balance,  // the money, and the counters beside it
  why,
  settings,
  faults,  // their list, and the way to add one
  play,
  timeline,
  tab,
  lane,  // in Compare
};

inline constexpr auto target_names =
    std::to_array<std::string_view>({"stage", "node", "packet", "table", "balance", "why",
                                     "settings", "faults", "play", "timeline", "tab", "lane"});

// What a step points at. The ids are those of the step's own lane, as the lesson gives it.
struct Target {
  TargetKind kind{};
  sim::NodeId node;      // a node, or a packet's sender
  sim::NodeId peer;      // a packet's receiver
  sim::RecordId packet;  // its `packet_sent` record
  sim::PlaceId place;    // a table; none in the batch and lake labs, which have only one
  StageTab tab{};
  LaneRef lane;
};

// "balance", "node consumer", "packet publish-ack 2", "table payments", "tab plots", "lane Fixed".
// Throws scenario::BadInput if that run has no such thing.
Target find_target(std::string_view written, const Outcomes& outcomes, LaneRef lane,
                   const scenario::Location& where);

// Refuses a tab that the lab does not have.
StageTab tab_named(std::string_view name, scenario::Lab lab, const scenario::Location& where);

}  // namespace acklab::course
