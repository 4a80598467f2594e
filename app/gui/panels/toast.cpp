#include "app/gui/panels/toast.hpp"

#include <algorithm>

#include "app/gui/look/widgets.hpp"
#include "app/gui/panels/top_bar.hpp"

namespace acklab::gui {
namespace {

constexpr ImGuiWindowFlags toast_flags =
    ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoBackground |
    ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_NoSavedSettings;

// It waits for this rather than for a timer, so it cannot be missed and the window may sleep.
bool is_any_key_or_button_pressed() {
  for (int key = ImGuiKey_NamedKey_BEGIN; key <= ImGuiKey_MouseMiddle; ++key) {
    if (ImGui::IsKeyPressed(static_cast<ImGuiKey>(key), false)) return true;
  }
  return false;
}

}  // namespace

void draw_toast(const Canvas& canvas, Chrome& chrome) {
  if (!chrome.toast.empty() && is_any_key_or_button_pressed()) chrome.toast.clear();
  if (chrome.toast.empty() || chrome.is_presenting) return;
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const float width =
      std::min(canvas.width_of(chrome.toast, type::label) + canvas.u(0.2F), screen.x * 0.7F);
  const ImVec2 size{width + canvas.u(4.2F),
                    canvas.height_of(chrome.toast, type::label, width) + canvas.u(1.5F)};
  Rect box = Rect::at({(screen.x - size.x) / 2, canvas.u(top_bar_height + 0.5F)}, size);
  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize(screen);
  ImGui::Begin("toast", nullptr, toast_flags);
  const Palette& palette = canvas.palette();
  canvas.fill(box, palette.ink, 0.6F);
  draw_icon(Icon::tick, box.take_left(canvas.u(3)).centre(), canvas.u(1.15F), palette.card);
  canvas.paragraph(box.take_left(width), chrome.toast, type::label, palette.card);
  ImGui::End();
}

}  // namespace acklab::gui
