#include "app/gui/workbench.hpp"

#include <cmath>
#include <utility>

#include "app/gui/files/scenario_files.hpp"
#include "app/gui/key_chords.hpp"
#include "app/gui/panels/compare_view.hpp"
#include "app/gui/panels/shortcuts.hpp"
#include "app/gui/panels/story_bar.hpp"
#include "app/gui/panels/toast.hpp"
#include "app/gui/panels/top_bar.hpp"
#include "app/gui/panels/transport_bar.hpp"

namespace acklab::gui {
namespace {

constexpr ImGuiWindowFlags page_flags =
    ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBackground |
    ImGuiWindowFlags_NoScrollWithMouse | ImGuiWindowFlags_NoBringToFrontOnFocus;

}  // namespace

Workbench::Workbench(Session& session, View view) : session_(&session) {
  session.show(view);
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.ConfigInputTextCursorBlink = false;  // a blink would keep the window awake
}

void Workbench::build_frame(Transcript* transcript) {
  ImGuiIO& io = ImGui::GetIO();
  const float unit = unit_for(io.DisplaySize) * std::min(chrome_.zoom, 1.0F);
  const Canvas canvas(fonts_, palette_of(chrome_.theme), unit, transcript);
  apply_style(canvas.palette(), canvas.u(1));
  // In a dialog or after Tab, the arrows and Space work controls; otherwise the transport.
  const bool in_dialog =
      ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopupId | ImGuiPopupFlags_AnyPopupLevel);
  const bool navigates = in_dialog || is_tabbing_;
  io.ConfigFlags = navigates ? ImGuiConfigFlags_NavEnableKeyboard : ImGuiConfigFlags_None;
  chrome_.is_waiting = false;
  if (session_->comparison() != nullptr) chrome_.turn_to(session_->explored().lab());

  new_frame_with_whole_chords();
  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize(io.DisplaySize);
  ImGui::Begin("page", nullptr, page_flags | (is_tabbing_ ? 0 : ImGuiWindowFlags_NoNav));
  draw_toast(canvas, chrome_);
  if (chrome_.is_presenting && session_->comparison() != nullptr) {
    present_.draw(canvas, *session_, chrome_, Rect::at({}, io.DisplaySize));
  } else {
    if (!in_dialog) obey_keys();
    draw_page(canvas);
  }
  editing_.draw(canvas, *session_, chrome_);
  if (session_->comparison() != nullptr)
    export_.draw(canvas, *session_, chrome_, explore_.sequence());
  draw_shortcuts_dialog(canvas, chrome_.shortcuts_open);
  ImGui::End();
  ImGui::Render();
}

bool Workbench::is_in_motion() const {
  const Transport* transport = session_->transport();
  return (transport != nullptr && transport->is_playing()) || session_->has_result() ||
         chrome_.is_waiting;
}

void Workbench::obey_keys() {
  const bool is_typing = ImGui::GetIO().WantTextInput;
  if (std::exchange(starts_tabbing_, false)) {
    ImGui::SetKeyboardFocusHere();
    ImGui::SetNavCursorVisible(true);
  }
  Keyboard keyboard = is_tabbing_ ? Keyboard::on_controls : Keyboard::free;
  if (is_typing) keyboard = Keyboard::typing;
  if (session_->comparison() != nullptr) obey_shortcuts(*session_, chrome_, keyboard);

  if (!is_tabbing_ && ImGui::IsKeyChordPressed(ImGuiKey_Tab)) {
    is_tabbing_ = true;
    starts_tabbing_ = !is_typing;
  } else if (ImGui::IsMouseClicked(ImGuiMouseButton_Left) ||
             (!is_typing && ImGui::IsKeyPressed(ImGuiKey_Escape))) {
    is_tabbing_ = false;
  }
  if (!is_tabbing_) ImGui::SetNavCursorVisible(false);
}

void Workbench::draw_view(const Canvas& canvas, Rect area) {
  const View view = session_->view();
  break_it_.follow(*session_);
  if (view == View::compare) draw_story_bar(canvas, *session_, chrome_, area);
  if (view != View::compare && (!session_->error().empty() || session_->files().has_clash()))
    area.take_top(canvas.u(0.7F));
  draw_error(canvas, *session_, area);
  draw_clash(canvas, *session_, area);

  const Canvas zoomed = canvas.scaled(std::max(chrome_.zoom, 1.0F));
  ImGui::PushFont(nullptr, std::round(zoomed.u(type::body.size) * line_in_ems));
  if (view == View::explore) {
    explore_.draw(zoomed, *session_, chrome_, area);
  } else if (view == View::break_it) {
    break_it_.draw(zoomed, *session_, chrome_, area);
  } else {
    draw_compare_view(zoomed, *session_, chrome_, area);
  }
  hand_menu_.draw(zoomed, *session_, chrome_);
  ImGui::PopFont();
  chrome_.scroll = 0;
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
    if (session_->view() != View::break_it) {
      draw_transport_bar(canvas, *session_, chrome_,
                         page.take_bottom(canvas.u(transport_bar_height)));
    }
    draw_view(canvas, page);
  }
  ImGui::PopClipRect();
}

}  // namespace acklab::gui
