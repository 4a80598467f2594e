#include "app/gui/workbench.hpp"

#include "app/gui/panels/compare_view.hpp"
#include "app/gui/panels/shortcuts.hpp"
#include "app/gui/panels/story_bar.hpp"
#include "app/gui/panels/top_bar.hpp"
#include "app/gui/panels/transport_bar.hpp"

namespace acklab::gui {
namespace {

constexpr ImGuiWindowFlags page_flags = ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                                        ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoNav |
                                        ImGuiWindowFlags_NoScrollWithMouse |
                                        ImGuiWindowFlags_NoBringToFrontOnFocus;

}  // namespace

Workbench::Workbench(Session& session, View view) : session_(&session) {
  session.show(view);
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.ConfigInputTextCursorBlink = false;  // a blink would keep the window awake
}

void Workbench::build_frame(Transcript* transcript) {
  ImGuiIO& io = ImGui::GetIO();
  const Canvas canvas(fonts_, palette_of(chrome_.theme), unit_for(io.DisplaySize), transcript);
  apply_style(canvas.palette(), canvas.u(1));
  // In a dialog the arrows and Space work its controls; on the page they work the transport.
  const bool in_dialog =
      ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopupId | ImGuiPopupFlags_AnyPopupLevel);
  io.ConfigFlags = in_dialog ? ImGuiConfigFlags_NavEnableKeyboard : ImGuiConfigFlags_None;

  ImGui::NewFrame();
  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize(io.DisplaySize);
  ImGui::Begin("page", nullptr, page_flags);
  if (!in_dialog && session_->comparison() != nullptr) obey_shortcuts(*session_, chrome_);
  draw_page(canvas);
  library_.draw(canvas, *session_, chrome_.library_open);
  if (session_->comparison() != nullptr) faults_.draw(canvas, *session_, chrome_.faults_open);
  draw_shortcuts_dialog(canvas, chrome_.shortcuts_open);
  ImGui::End();
  ImGui::Render();
}

void Workbench::draw_page(const Canvas& canvas) {
  Rect page = Rect::at({}, ImGui::GetIO().DisplaySize);
  ImGui::PushClipRect(page.min(), page.max(), false);
  canvas.fill(page, canvas.palette().page, 0);
  draw_top_bar(canvas, *session_, chrome_, page.take_top(canvas.u(top_bar_height)));
  if (session_->comparison() == nullptr) {
    page.take_top(canvas.u(1));
    draw_error(canvas, *session_, page);
    if (session_->is_running()) {
      canvas.text(page, text::phrase("window.top.running"), type::lead, canvas.palette().muted,
                  Align::centre);
    }
  } else {
    draw_transport_bar(canvas, *session_, page.take_bottom(canvas.u(transport_bar_height)));
    draw_story_bar(canvas, *session_, chrome_, page);
    draw_error(canvas, *session_, page);
    draw_compare_view(canvas, *session_, chrome_, page);
  }
  ImGui::PopClipRect();
}

}  // namespace acklab::gui
