#include "app/gui/editor/text_dialog.hpp"

#include "app/gui/editor/code_view.hpp"
#include "app/gui/editor/outcome_bar.hpp"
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

void draw_editor(const Canvas& canvas, Session& session, const Rect& area) {
  ScenarioFiles& files = session.files();
  const std::string& file = session.comparison()->draft.source.text;
  std::string text = for_editing(files.typed().value_or(file));
  if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
  const CodeStyle style{.spans_of = [&](std::string_view toml) { return toml_spans(canvas, toml); },
                        .gutter_width = canvas.u(3.4F),
                        .wrong_line = line_at_fault(session.error(), files.name())};
  if (code_field(canvas, "editor", area, text, style).changed) files.type(in_style_of(file, text));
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
