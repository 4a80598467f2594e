#pragma once

#include <string>
#include <vector>

#include "app/gui/session/comparison.hpp"

// What a node holds and does at a cursor.
namespace acklab::gui {

struct Fact {
  std::string label;
  std::string value;
};

std::vector<Fact> facts_about(const LaneRun& lane, sim::NodeId node, sim::Instant now);

// True too of a place that is no replica.
bool is_in_sync(const LaneRun& lane, sim::PlaceId replica, analysis::Cursor cursor);

// "p0 p2". Empty unless the group has partitions or instances to share out.
std::string assignment_of(const LaneRun& lane, sim::NodeId node, analysis::Cursor cursor);

}  // namespace acklab::gui
