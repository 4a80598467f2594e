#include "app/gui/look/scroll_bar.hpp"

#include <cmath>

#include "app/gui/look/widgets.hpp"

namespace acklab::gui {

double scroll_bar(const Canvas& canvas, const std::string& id, const Rect& track, double first,
                  double shown, double total) {
  const double hidden = total - shown;
  const bool is_upright = track.height() > track.width();
  const float room = is_upright ? track.height() : track.width();
  const float length =
      std::max(room * static_cast<float>(shown / total), std::min(canvas.u(2), room / 2));
  const float travel = room - length;
  if (hidden <= 0 || travel < 1 || std::min(track.width(), track.height()) < 1) return first;

  ImGui::PushItemFlag(ImGuiItemFlags_NoNav, true);
  const Touch state = touch(canvas, id, track);
  ImGui::PopItemFlag();
  if (state.held) {
    const ImVec2 pointer = ImGui::GetMousePos() - track.min();
    first = hidden * ((is_upright ? pointer.y : pointer.x) - length / 2) / travel;
  }
  first = std::clamp(first, 0.0, hidden);
  const float start = travel * static_cast<float>(first / hidden);
  const float width = canvas.u(0.5F);
  const Rect thumb = is_upright
                         ? Rect::at({track.right - width, track.top + start}, {width, length})
                         : Rect::at({track.left + start, track.bottom - width}, {length, width});
  canvas.fill(thumb, faded(canvas.palette().wire, state.hovered || state.held ? 1 : 0.6F), 0.25F);
  return first;
}

void list_scroll_bar(const Canvas& canvas, const std::string& id, const Rect& track,
                     std::size_t shown, std::size_t count, double& first) {
  first = std::clamp(first, 0.0, static_cast<double>(count - std::min(shown, count)));
  if (shown == 0 || count == 0) return;
  const double moved =
      scroll_bar(canvas, id, track, first, static_cast<double>(shown), static_cast<double>(count));
  if (moved != first) first = std::round(moved);
}

}  // namespace acklab::gui
