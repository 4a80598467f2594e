#include "app/gui/key_chords.hpp"

#include <algorithm>
#include <vector>

#include <imgui.h>
#include <imgui_internal.h>

namespace acklab::gui {
namespace {

bool changes_modifier(const ImGuiInputEvent& event) {
  return event.Type == ImGuiInputEventType_Key && (event.Key.Key & ImGuiMod_Mask_) != 0;
}

bool presses_key(const ImGuiInputEvent& event) {
  return event.Type == ImGuiInputEventType_Key && event.Key.Down && !changes_modifier(event) &&
         !ImGui::IsLRModKey(event.Key.Key);
}

}  // namespace

void new_frame_with_whole_chords() {
  ImVector<ImGuiInputEvent>& queue = ImGui::GetCurrentContext()->InputEventsQueue;
  ImGuiInputEvent* change =
      std::find_if(std::ranges::find_if(queue, presses_key), queue.end(), changes_modifier);
  const std::vector<ImGuiInputEvent> later(change, queue.end());
  queue.shrink(static_cast<int>(change - queue.begin()));
  ImGui::NewFrame();
  for (const ImGuiInputEvent& event : later) queue.push_back(event);
}

}  // namespace acklab::gui
