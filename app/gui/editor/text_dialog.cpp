#include "app/gui/editor/text_dialog.hpp"

#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include "app/gui/editor/outcome_bar.hpp"
#include "app/gui/editor/toml_view.hpp"
#include "app/gui/files/scenario_files.hpp"
#include "app/gui/look/widgets.hpp"
#include "core/scenario/editing/outline.hpp"
#include "core/scenario/settings/value_type.hpp"

namespace acklab::gui {
namespace {

using scenario::byte_order_mark;
using text::phrase;

// The editor works in bare newlines, and the file gets its own back.
std::string for_editing(std::string text) {
  if (text.starts_with(byte_order_mark)) text.erase(0, byte_order_mark.size());
  std::erase(text, '\r');
  return text;
}

std::string in_style_of(const std::string& file, const std::string& typed) {
  if (typed == for_editing(file)) return file;
  const bool has_returns = file.find("\r\n") != std::string::npos;
  std::string text(file.starts_with(byte_order_mark) ? byte_order_mark : "");
  for (const char letter : for_editing(typed)) {
    if (letter == '\n' && has_returns) text += '\r';
    text += letter;
  }
  return text;
}

// 0 if the error names no line of this file.
std::int64_t line_at_fault(std::string_view error, const std::string& file) {
  const std::size_t name = error.find(file + ":");
  if (name == std::string_view::npos) return 0;
  error.remove_prefix(name + file.size() + 1);
  return scenario::parse_integer(error.substr(0, error.find(':'))).value_or(0);
}

void draw_editor(const Canvas& canvas, Session& session, Rect area) {
  ScenarioFiles& files = session.files();
  const std::string& file = session.comparison()->draft.source.text;
  std::string text = for_editing(files.typed().value_or(file));
  const Rect view = area.inset(0, 1);
  const Rect gutter = area.take_left(canvas.u(3.4F));
  canvas.name_control("editor", area);
  ImGui::SetCursorScreenPos(area.min());
  if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
  canvas.push_font(type::code);
  // While it has the focus ImGui edits a copy, which would undo a reload or any other change.
  ImGuiInputTextState* copy = ImGui::GetInputTextState(ImGui::GetID("##editor"));
  if (copy != nullptr && text != copy->TextA.Data) copy->ReloadUserBufAndKeepSelection();
  // The field has one colour, so it shows only its cursor and selection, over the coloured text.
  ImGui::PushStyleColor(ImGuiCol_Text, ImVec4{});
  ImGui::PushStyleColor(ImGuiCol_FrameBg, ImVec4{});
  const bool changed =
      ImGui::InputTextMultiline("##editor", &text, area.size(), ImGuiInputTextFlags_WordWrap);
  ImGui::PopStyleColor(2);
  ImGui::PopFont();
  // On Escape, ImGui takes back all that was typed.
  if (changed && !ImGui::IsKeyPressed(ImGuiKey_Escape)) files.type(in_style_of(file, text));

  const ImVector<ImGuiWindow*>& inner = ImGui::GetCurrentWindow()->DC.ChildWindows;
  if (inner.empty()) return;
  const ImGuiWindow& field = *inner.back();
  const ImGuiStyle& style = ImGui::GetStyle();
  const ImVec2 corner = field.DC.CursorStartPos + style.FramePadding;
  // The field keeps room for its scroll bar even while it has none.
  const float right = field.ContentRegionRect.Max.x - (field.ScrollbarY ? 0 : style.ScrollbarSize);
  draw_toml(canvas, text,
            {.view = view,
             .corner = corner,
             .wrap_width = right - corner.x,
             .gutter_width = gutter.width(),
             .wrong_line = line_at_fault(session.error(), files.name())});
}

}  // namespace

void draw_text_dialog(const Canvas& canvas, Session& session, bool& open) {
  ScenarioFiles& files = session.files();
  const bool was_open = open;
  const Dialog dialog(canvas, "text", files.name(), {84, 52}, open);
  if (dialog) {
    Rect rest = dialog.body();
    Rect buttons = draw_outcome_bar(canvas, session, rest, 14);
    draw_editor(canvas, session, rest);
    const bool has_typed = files.typed().has_value();
    const bool applied = press_at_right(canvas, buttons,
                                        {.id = "text.apply",
                                         .label = phrase("editing.text.apply"),
                                         .hint = phrase("editing.text.apply_hint"),
                                         .emphasis = Emphasis::primary,
                                         .enabled = has_typed});
    const bool holds_control = ImGui::GetIO().KeyCtrl;
    // Text that was left here shows its error again.
    if (applied || ImGui::IsWindowAppearing() ||
        (holds_control && ImGui::IsKeyPressed(ImGuiKey_Enter))) {
      files.apply_typed();
    }
    if (holds_control && ImGui::IsKeyPressed(ImGuiKey_S, false)) files.save();
    if (press_at_right(canvas, buttons,
                       {.id = "text.discard",
                        .label = phrase("editing.text.discard"),
                        .hint = phrase("editing.text.discard_hint"),
                        .enabled = has_typed})) {
      files.type(std::nullopt);
      session.dismiss_error();
    }
  }
  if (was_open && !open) files.apply_typed();
}

}  // namespace acklab::gui
