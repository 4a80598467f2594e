#include "app/gui/stage/stage.hpp"

#include "app/gui/labs/lab_stages.hpp"
#include "app/gui/stage/broker_box.hpp"
#include "app/gui/stage/place_shelf.hpp"
#include "app/gui/stage/stations.hpp"
#include "app/gui/stage/table_box.hpp"
#include "app/gui/stage/wires.hpp"

namespace acklab::gui {

void draw_stage(const Scene& scene, const Rect& area) {
  scene.canvas.anchor("stage", area);
  if (scene.lane.run.batch) return draw_batch_stage(scene, area);
  if (scene.lane.run.lake) return draw_lake_stage(scene, area);
  const Canvas& canvas = scene.canvas;
  const StageLayout layout = lay_out_stage(scene.lane, area, canvas.u(1));
  ImGui::PushID(scene.lane.lane.name.c_str());
  for (const Station& station : layout.stations) draw_station(scene, station);
  for (const ActorNote& note : layout.notes) draw_note(scene, note);
  for (const auto& [place, box] : layout.outboxes) {
    canvas.anchor("outbox", box);
    draw_place(scene, draw_box(scene, box, scene.topology[place].name).moved(0, -canvas.u(0.2F)),
               place);
    // The producer above writes it, and the relay below reads it.
    for (const float y : {box.top - canvas.u(0.1F), box.bottom + canvas.u(0.25F)}) {
      draw_icon(Icon::pointer, {box.right - canvas.u(1.4F), y}, canvas.u(0.85F),
                canvas.palette().wire);
    }
  }
  if (layout.broker) draw_broker_box(scene, *layout.broker);
  for (const auto& [group, box] : layout.tables) draw_table_box(scene, box, group);
  const ImVec2 margin{canvas.u(0.15F), 0};
  for (const auto& [from, to] : layout.writes) {
    canvas.arrow(from + margin, to - margin, canvas.palette().wire, Stroke::solid);
  }
  draw_wires(scene, layout.bundles);
  ImGui::PopID();
}

}  // namespace acklab::gui
