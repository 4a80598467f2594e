#pragma once

#include "app/gui/stage/scene.hpp"

// The stages of the batch and lake labs.
namespace acklab::gui {

// In units, the least that they need.
inline constexpr float data_stage_height = 9.4F;
float data_stage_width(const LaneRun& lane);

void draw_batch_stage(const Scene& scene, const Rect& area);
void draw_lake_stage(const Scene& scene, const Rect& area);

// Only the result table, or the folder.
void draw_data_strip(const Scene& scene, const Rect& area);
void draw_result_table(const Scene& scene, const Rect& box);
void draw_folder(const Scene& scene, const Rect& box);

// An arrow each way between two nodes, with the packets on them. The reply's is dashed.
void draw_link(const Scene& scene, sim::NodeId client, sim::NodeId server, ImVec2 from, ImVec2 to);

}  // namespace acklab::gui
