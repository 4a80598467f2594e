#pragma once

#include <optional>
#include <vector>

#include "app/gui/look/rect.hpp"
#include "app/gui/session/comparison.hpp"

// Where everything on a lane's stage goes. Messages flow from left to right through four columns:
// producers, the broker, consumer groups and their tables. A group that forwards sends back to the
// broker, as it really does, so any pipeline fits the same columns.
namespace acklab::gui {

// The box of one node, or of a whole group that has too many instances for a box each.
struct Station {
  std::vector<sim::NodeId> nodes;
  Rect box;
};

// Two wires, one each way, between the nodes on the left and those on the right.
struct Link {
  std::vector<sim::NodeId> left_nodes;
  std::vector<sim::NodeId> right_nodes;
  ImVec2 left;
  ImVec2 right;
  float spread = 0;  // of each wire from the line between those points
};

// Links that run side by side, and share the captions that name their packets.
struct Bundle {
  std::vector<Link> links;
  Rect rightward_caption;
  Rect leftward_caption;
};

struct ActorNote {
  sim::ActorId actor;
  Rect box;
};

struct TableSpot {
  scenario::GroupId group;
  Rect box;
};

struct OutboxSpot {
  sim::PlaceId place;
  Rect box;
};

struct Arrow {
  ImVec2 from;
  ImVec2 to;
};

struct StageLayout {
  std::vector<Station> stations;
  std::vector<Bundle> bundles;
  std::vector<Arrow> writes;  // into a table, which take no packet
  std::vector<ActorNote> notes;
  std::vector<OutboxSpot> outboxes;
  std::optional<Rect> broker;
  std::vector<TableSpot> tables;
};

// In units. Below `stage_width` the boxes close up, and tables are drawn as lists.
inline constexpr float stage_width = 73;
float narrow_stage_width(const LaneRun& lane);  // the least
float stage_height(const messaging::Topology& topology);

StageLayout lay_out_stage(const LaneRun& lane, const Rect& area, float unit);

}  // namespace acklab::gui
