#include "app/gui/look/fields.hpp"

#include <imgui_stdlib.h>

#include "core/analysis/words.hpp"

namespace acklab::gui {

Typing text_field(const Canvas& canvas, const std::string& id, const Rect& box, std::string& value,
                  std::string_view prompt) {
  canvas.name_control(id, box);
  ImGui::SetCursorScreenPos(box.min());
  ImGui::SetNextItemWidth(box.width());
  ImGui::PushStyleVarY(ImGuiStyleVar_FramePadding, (box.height() - ImGui::GetFontSize()) / 2);
  // Asking for the history keys keeps Up and Down from moving the focus away.
  Typing typing{ImGui::InputTextWithHint(
      ("##" + id).c_str(), std::string(prompt).c_str(), &value,
      ImGuiInputTextFlags_CallbackHistory | ImGuiInputTextFlags_AutoSelectAll,
      [](ImGuiInputTextCallbackData*) { return 0; })};
  ImGui::PopStyleVar();
  typing.entered = ImGui::IsItemDeactivated() && is_enter_pressed();
  typing.finished = typing.entered || ImGui::IsItemDeactivatedAfterEdit();
  typing.active = ImGui::IsItemActive();
  return typing;
}

std::optional<std::string> value_field(const Canvas& canvas, const std::string& id, const Rect& box,
                                       const std::string& value, std::string_view prompt) {
  // ImGui keeps what is being typed, and hands it over again as the field is left.
  std::string typed = value;
  const bool finished = text_field(canvas, id, box, typed, prompt).finished;
  return finished && typed != value ? std::optional(typed) : std::nullopt;
}

Typing sql_field(const Canvas& canvas, const std::string& id, const Rect& box, std::string& sql) {
  canvas.name_control(id, box);
  ImGui::SetCursorScreenPos(box.min());
  canvas.push_font({Face::mono, 0.9F});
  const bool entered = ImGui::InputTextMultiline(
      ("##" + id).c_str(), &sql, {std::max(box.width(), 1.0F), std::max(box.height(), 1.0F)},
      ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_WordWrap);
  ImGui::PopFont();
  return {.entered = entered, .active = ImGui::IsItemActive()};
}

void draw_caption(const Canvas& canvas, Rect& area, std::string_view words) {
  canvas.text(area.take_top(canvas.u(1.4F)), analysis::in_capitals(std::string(words)),
              type::caption, canvas.palette().muted);
  area.take_top(canvas.u(0.3F));
}

void write_paragraph(const Canvas& canvas, Rect& area, std::string_view words, Type type,
                     ImU32 colour) {
  canvas.paragraph(area.take_top(canvas.height_of(words, type, area.width())), words, type, colour);
}

bool list_row(const Canvas& canvas, const std::string& id, const Rect& box, std::string_view label,
              bool is_chosen, std::string_view note) {
  const Touch state = touch(canvas, id, box);
  const Tone tone = is_chosen ? Tone::accent : Tone::neutral;
  if (is_chosen || state.hovered) canvas.fill(box, canvas.tint(tone), 0.45F);
  Rect rest = box.inset(canvas.u(0.7F), 0);
  if (!note.empty()) {
    const float width = std::min(canvas.width_of(note, type::note), rest.width() * 0.6F);
    canvas.text(rest.take_right(width), note, type::note, canvas.palette().muted, Align::right);
    rest.take_right(canvas.u(0.6F));
  }
  canvas.text(rest, label, type::control, is_chosen ? canvas.strong(tone) : canvas.palette().ink);
  return state.clicked;
}

bool link(const Canvas& canvas, const std::string& id, const Rect& box, std::string_view label,
          std::string_view hint, Align align) {
  const Rect words = canvas.text(box, label, type::control, canvas.strong(Tone::accent), align);
  const Touch state = touch(canvas, id, box.across(words), hint);
  if (state.hovered) {
    canvas.line({words.left, words.bottom}, words.max(), canvas.strong(Tone::accent), 0.08F);
  }
  return state.clicked;
}

void draw_notice(const Canvas& canvas, Rect box, Icon icon, std::string_view words, Tone tone) {
  canvas.fill(box, canvas.tint(tone), 0.5F);
  draw_icon(icon, box.take_left(canvas.u(2.8F)).centre(), canvas.u(1.2F), canvas.strong(tone));
  box.take_right(canvas.u(0.6F));
  canvas.paragraph(box, words, type::control, canvas.strong(tone));
}

bool is_enter_pressed() {
  return ImGui::IsKeyPressed(ImGuiKey_Enter, false) ||
         ImGui::IsKeyPressed(ImGuiKey_KeypadEnter, false);
}

}  // namespace acklab::gui
