#include "app/gui/workbench.hpp"

#include <cmath>
#include <utility>

#include "app/gui/files/scenario_files.hpp"
#include "app/gui/key_chords.hpp"
#include "app/gui/learn/lesson_player.hpp"
#include "app/gui/learn/setup_view.hpp"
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

// In units. Beside a dock the view is drawn smaller, until it has the width that it needs.
constexpr float dock_width = 26;
constexpr float least_view_width = 78;  // Explore, with its settings folded away
constexpr float roomy_view_width = 93.6F;

Canvas fitted_to(const Canvas& canvas, const Rect& area, float width_units) {
  return canvas.scaled(std::min(1.0F, area.width() / canvas.u(width_units)));
}

Session& showing(Session& session, View view) {
  session.show(view);
  return session;
}

}  // namespace

Workbench::Workbench(Session& session, View view, CourseOptions course)
    : users_(&session), learn_(showing(session, view), std::move(course)) {
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.ConfigInputTextCursorBlink = false;  // a blink would keep the window awake
}

void Workbench::pass(PlayTime elapsed) {
  users_->update(elapsed);
  if (&shown() != users_) shown().update(elapsed);
}

void Workbench::build_frame(Transcript* transcript) {
  learn_.update(chrome_);
  // A lesson finds in it what to point at.
  Transcript unasked;
  if (transcript == nullptr && learn_.has_dock()) transcript = &unasked;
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
  Session& session = shown();
  if (session.comparison() != nullptr) chrome_.turn_to(session.explored().lab());

  new_frame_with_whole_chords();
  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize(io.DisplaySize);
  ImGui::Begin("page", nullptr, page_flags | (is_tabbing_ ? 0 : ImGuiWindowFlags_NoNav));
  draw_toast(canvas, chrome_);
  if (chrome_.is_presenting && session.comparison() != nullptr) {
    present_.draw(canvas, session, chrome_, Rect::at({}, io.DisplaySize));
  } else {
    if (!in_dialog) obey_keys();
    chrome_.apply_typing = nullptr;
    draw_page(canvas, transcript);
  }
  draw_dialogs(canvas);
  ImGui::End();
  ImGui::Render();
}

void Workbench::ask_to_close() {
  chrome_.finish_typing(shown());
  users_->files().close();
}

void Workbench::ask_to_open(const std::string& path) {
  chrome_.finish_typing(shown());
  users_->files().open(path);
}

bool Workbench::is_in_motion() const {
  const Transport* transport = shown().transport();
  return (transport != nullptr && transport->is_playing()) || shown().has_result() ||
         users_->has_result() || chrome_.is_waiting || learn_.is_in_motion();
}

bool Workbench::is_veiled() const {
  return learn_.lesson() != nullptr && learn_.lesson()->is_veiled();
}

void Workbench::obey_keys() {
  const bool is_typing = ImGui::GetIO().WantTextInput;
  if (std::exchange(starts_tabbing_, false)) {
    ImGui::SetKeyboardFocusHere();
    ImGui::SetNavCursorVisible(true);
  }
  Keyboard keyboard = is_tabbing_ ? Keyboard::on_controls : Keyboard::free;
  if (is_typing) keyboard = Keyboard::typing;
  // No key may move or edit a run that is not on show.
  if (is_veiled() || shown().view() == View::learn) {
    obey_general_shortcuts(shown(), chrome_, keyboard);
  } else if (shown().comparison() != nullptr) {
    obey_shortcuts(shown(), chrome_, keyboard);
  }
  if (keyboard == Keyboard::free) learn_.obey_keys(chrome_);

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
  Session& session = shown();
  const View view = session.view();
  if (view == View::compare && !is_veiled()) {
    draw_story_bar(canvas, session, chrome_, area);
  } else if (!session.error().empty() || session.files().has_clash()) {
    area.take_top(canvas.u(0.7F));
  }
  draw_error(canvas, session, area);
  draw_clash(canvas, session, area);
  if (view == View::learn) return learn_.draw_front_page(canvas, chrome_, area);

  const Canvas zoomed = canvas.scaled(std::max(chrome_.zoom, 1.0F));
  ImGui::PushFont(nullptr, std::round(zoomed.u(type::body.size) * line_in_ems));
  if (is_veiled()) {
    // Until then the cursor may be at the end.
    if (learn_.lesson()->is_staged()) draw_setup_view(canvas, session, chrome_, area);
  } else if (view == View::explore) {
    explore_.draw(zoomed, session, chrome_, area);
  } else if (view == View::break_it) {
    break_it_.draw(zoomed, session, chrome_, area);
  } else {
    draw_compare_view(zoomed, session, chrome_, area);
  }
  hand_menu_.draw(zoomed, session, chrome_);
  ImGui::PopFont();
}

void Workbench::draw_run(const Canvas& canvas, Rect area) {
  Session& session = shown();
  if (session.comparison() == nullptr) {
    area.take_top(canvas.u(1));
    draw_error(canvas, session, area);
    if (session.is_running()) {
      canvas.text(area, text::phrase("window.top.running"), type::lead, canvas.palette().muted,
                  Align::centre);
    }
    return;
  }
  break_it_.follow(session);
  if ((session.view() == View::compare || session.view() == View::explore) && !is_veiled()) {
    draw_transport_bar(canvas, session, chrome_, area.take_bottom(canvas.u(transport_bar_height)));
  }
  const bool wants_room =
      session.view() != View::explore || chrome_.favours_settings || is_veiled();
  draw_view(learn_.has_dock() && wants_room ? fitted_to(canvas, area, roomy_view_width) : canvas,
            area);
  chrome_.scroll = 0;
}

void Workbench::draw_page(const Canvas& canvas, const Transcript* drawn) {
  Rect page = Rect::at({}, ImGui::GetIO().DisplaySize);
  ImGui::PushClipRect(page.min(), page.max(), false);
  canvas.fill(page, canvas.palette().page, 0);
  const Rect bar = page.take_top(canvas.u(top_bar_height));
  if (learn_.lesson() != nullptr) {
    learn_.draw_lesson_bar(canvas, chrome_, bar);
  } else {
    draw_top_bar(canvas, *users_, chrome_, bar);
  }
  if (drawn != nullptr && learn_.has_dock()) {
    const Rect dock = page.take_left(canvas.u(dock_width));
    draw_run(fitted_to(canvas, page, least_view_width), page);
    learn_.draw_dock(canvas, chrome_, dock, *drawn);
  } else {
    draw_run(canvas, page);
  }
  ImGui::PopClipRect();
}

void Workbench::draw_dialogs(const Canvas& canvas) {
  // Even in a lesson, opening and closing are about the user's own scenario.
  const bool is_about_users =
      chrome_.library_open || users_->files().question() != ScenarioFiles::Question::none;
  editing_.draw(canvas, is_about_users ? *users_ : shown(), chrome_);
  if (shown().comparison() != nullptr) export_.draw(canvas, shown(), chrome_, explore_.sequence());
  draw_shortcuts_dialog(canvas, chrome_.shortcuts_open);
  learn_.draw_dialogs(canvas);
}

}  // namespace acklab::gui
