#include "app/gui/stage/node_touch.hpp"

#include "app/gui/look/widgets.hpp"
#include "app/gui/words/event_words.hpp"
#include "app/gui/words/lane_words.hpp"
#include "app/gui/words/node_words.hpp"
#include "core/text/catalogue.hpp"

namespace acklab::gui {
namespace {

constexpr float fact_height = 1.55F;
constexpr float widest_column = 26;
constexpr Type fact_type{Face::regular, 1.0F};

void draw_facts(const Scene& scene, sim::NodeId node) {
  if (!ImGui::BeginTooltip()) return;
  // A hint keeps its size, however far the stage has shrunk.
  const Canvas canvas = scene.canvas.scaled(unit_for(ImGui::GetIO().DisplaySize) *
                                            scene.chrome.zoom / scene.canvas.u(1));
  lift_popup(canvas);
  const std::vector<Fact> facts = facts_about(scene.lane, node, scene.now);
  const std::string_view footer =
      text::phrase(scene.lane.lab() == scenario::Lab::messaging ||
                           can_fail(scene.topology.cast.part_of(node).role)
                       ? "explore.stage.node_hint"
                       : "labs.stage.never_fails");
  float labels = 0;
  float values = 0;
  for (const Fact& fact : facts) {
    labels = std::max(labels, canvas.width_of(fact.label, fact_type));
    values = std::max(values, canvas.width_of(fact.value, type::control));
  }
  labels = std::min(labels, canvas.u(widest_column)) + canvas.u(1);
  values = std::min(values, canvas.u(widest_column));
  const ImVec2 size{std::max(labels + values, canvas.width_of(footer, type::note)),
                    canvas.u(fact_height * static_cast<float>(facts.size() + 2) + 0.6F)};
  Rect rest = Rect::at(ImGui::GetCursorScreenPos(), size);
  ImGui::Dummy(size);
  canvas.text(rest.take_top(canvas.u(fact_height + 0.3F)),
              capitalised(node_name(scene.topology, node)), type::strong, canvas.palette().ink);
  for (const Fact& fact : facts) {
    Rect row = rest.take_top(canvas.u(fact_height));
    canvas.text(row.take_left(labels), fact.label, fact_type, canvas.palette().muted);
    canvas.text(row, fact.value, type::control, canvas.palette().ink);
  }
  canvas.text(rest.take_bottom(canvas.u(fact_height)), footer, type::note,
              canvas.strong(Tone::accent));
  ImGui::EndTooltip();
}

}  // namespace

void touch_node(const Scene& scene, const Rect& box, sim::NodeId node, float rounding_units) {
  const Canvas& canvas = scene.canvas;
  const std::string id = "node." + node_name(scene.topology, node);
  if (scene.pointer_is_taken && is_hovered(box)) return canvas.anchor(id, box);
  const Touch state = touch(canvas, id, box);
  if (state.held) scene.session.transport()->pause();
  if (state.clicked) scene.chrome.by_hand = {.lane = &scene.lane, .node = node};
  if (!state.hovered) return;
  scene.pointer_is_taken = true;
  canvas.outline(box, canvas.strong(Tone::accent), rounding_units, 0.12F);
  draw_facts(scene, node);
}

}  // namespace acklab::gui
