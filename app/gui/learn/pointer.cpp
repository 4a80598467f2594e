#include "app/gui/learn/pointer.hpp"

#include <algorithm>
#include <cmath>

namespace acklab::gui {
namespace {

// In units.
constexpr float ring_margin = 0.25F;
constexpr float head_length = 0.85F;
constexpr float shaft_thickness = 0.17F;

float length_of(ImVec2 way) {
  return std::hypot(way.x, way.y);
}

struct Landing {
  ImVec2 tip;
  ImVec2 heading;
};

// From above or below where it can, since what stands beside a target is usually its label.
Landing landing_on(const Canvas& canvas, const Rect& ring, ImVec2 from) {
  const float clearance = canvas.u(2.5F);
  const float x = ring.left + std::min(ring.width() / 2, canvas.u(4));
  if (ring.left - from.x > canvas.u(3)) {
    if (from.y < ring.top - clearance) return {{x, ring.top}, {0, 1}};
    if (from.y > ring.bottom + clearance) return {{x, ring.bottom}, {0, -1}};
  }
  const float corner = std::min(ring.height() / 2, canvas.u(1.2F));
  return {{ring.left, std::clamp(from.y, ring.top + corner, ring.bottom - corner + 1)}, {1, 0}};
}

void draw_ring(const Canvas& canvas, const Rect& ring) {
  const ImU32 accent = canvas.strong(Tone::accent);
  const float halo = canvas.u(0.22F);
  canvas.outline(ring.inset(-halo, -halo), faded(accent, 0.25F), 0.85F, 0.4F);
  canvas.outline(ring, accent, 0.65F, 0.2F);
}

void draw_shaft(const Canvas& canvas, ImVec2 from, const Landing& landing) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImU32 accent = canvas.strong(Tone::accent);
  const ImVec2 base = landing.tip - landing.heading * canvas.u(head_length);
  const ImVec2 way = base - from;
  const ImVec2 leaves = from + ImVec2(std::abs(way.x) * 0.6F, 0);
  const ImVec2 arrives =
      base - landing.heading * std::abs(landing.heading.x != 0 ? way.x : way.y) * 0.6F;
  // A casing keeps it apart from whatever it crosses.
  list.AddBezierCubic(from, leaves, arrives, base, faded(canvas.palette().card, 0.8F),
                      canvas.u(shaft_thickness * 2.2F));
  list.AddBezierCubic(from, leaves, arrives, base, accent, canvas.u(shaft_thickness));
  const ImVec2 across = ImVec2(-landing.heading.y, landing.heading.x) * canvas.u(0.42F);
  list.AddTriangleFilled(landing.tip, base + across, base - across, accent);
  list.AddCircleFilled(from, canvas.u(0.32F), accent);
}

}  // namespace

void draw_pointer(const Canvas& canvas, const Rect& area, ImVec2 from,
                  std::span<const Rect> targets) {
  if (targets.empty()) return;
  ImGui::SetCursorScreenPos(area.min());
  ImGui::BeginChild("pointer", area.size(), ImGuiChildFlags_None,
                    ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoDecoration);
  const auto ring_of = [margin = canvas.u(ring_margin)](const Rect& target) {
    return target.inset(-margin, -margin);
  };
  for (const Rect& target : targets) draw_ring(canvas, ring_of(target));
  const Rect nearest = std::ranges::min(
      targets, {}, [&](const Rect& target) { return length_of(target.centre() - from); });
  draw_shaft(canvas, from, landing_on(canvas, ring_of(nearest), from));
  canvas.anchor("pointer", nearest);
  ImGui::EndChild();
}

}  // namespace acklab::gui
