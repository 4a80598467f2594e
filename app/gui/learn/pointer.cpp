#include "app/gui/learn/pointer.hpp"

#include <algorithm>
#include <cmath>

#include "app/gui/learn/route.hpp"

namespace acklab::gui {
namespace {

// In units.
constexpr float ring_margin = 0.25F;
constexpr float shaft_thickness = 0.17F;

float length_of(ImVec2 way) {
  return std::hypot(way.x, way.y);
}

// What the arrow had better not pass over: its own target, the window's outside, words, nodes, and
// wires, for one of which it could be taken.
std::vector<Rect> obstacles(const Transcript& drawn, const Rect& ring, const Rect& area) {
  std::vector<Rect> boxes{ring, area.moved(0, -area.height()), area.moved(0, area.height())};
  for (const Transcript::Text& text : drawn.texts) {
    if (text.box.overlaps(text.clip)) boxes.push_back(text.box);
  }
  for (const auto& [name, box] : drawn.anchors) {
    if (name.starts_with("node.") || name.starts_with("wire.")) boxes.push_back(box);
  }
  return boxes;
}

void draw_ring(const Canvas& canvas, const Rect& ring) {
  const ImU32 accent = canvas.strong(Tone::accent);
  const float halo = canvas.u(0.22F);
  canvas.outline(ring.inset(-halo, -halo), faded(accent, 0.25F), 0.85F, 0.4F);
  canvas.outline(ring, accent, 0.65F, 0.2F);
}

void draw_shaft(const Canvas& canvas, const Route& route) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImU32 accent = canvas.strong(Tone::accent);
  const auto& [from, leaves, arrives, base] = route.curve;
  // A casing keeps it apart from whatever it crosses.
  list.AddBezierCubic(from, leaves, arrives, base, faded(canvas.palette().card, 0.8F),
                      canvas.u(shaft_thickness * 2.2F));
  list.AddBezierCubic(from, leaves, arrives, base, accent, canvas.u(shaft_thickness));
  const ImVec2 head = route.tip - base;
  const ImVec2 across = ImVec2(-head.y, head.x) / 2;
  list.AddTriangleFilled(route.tip, base + across, base - across, accent);
  list.AddCircleFilled(from, canvas.u(0.32F), accent);
}

}  // namespace

void Pointer::draw(const Canvas& canvas, ImVec2 from, std::span<const Rect> targets,
                   const Transcript* at_rest) {
  if (targets.empty()) return;
  const Rect area = Rect::at({}, ImGui::GetIO().DisplaySize);
  ImGui::SetCursorScreenPos(area.min());
  ImGui::BeginChild("pointer", area.size(), ImGuiChildFlags_None,
                    ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoDecoration);
  const auto ring_of = [margin = canvas.u(ring_margin)](const Rect& target) {
    return target.inset(-margin, -margin);
  };
  for (const Rect& target : targets) draw_ring(canvas, ring_of(target));
  const Rect nearest = std::ranges::min(
      targets, {}, [&](const Rect& target) { return length_of(target.centre() - from); });
  const std::vector<Route> routes = routes_to(ring_of(nearest), from, canvas.u(1));
  if (at_rest != nullptr) {
    const std::vector<Rect> boxes = obstacles(*at_rest, ring_of(nearest), area);
    const auto clearest = std::ranges::min_element(
        routes, {}, [&](const Route& route) { return route.crossing(boxes); });
    route_ = static_cast<std::size_t>(clearest - routes.begin());
  }
  draw_shaft(canvas, routes[route_ % routes.size()]);
  canvas.anchor("pointer", nearest);
  ImGui::EndChild();
}

}  // namespace acklab::gui
