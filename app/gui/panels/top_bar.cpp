#include "app/gui/panels/top_bar.hpp"

#include "app/gui/editor/outcome_bar.hpp"
#include "app/gui/files/scenario_files.hpp"
#include "app/gui/look/widgets.hpp"
#include "app/gui/panels/shortcuts.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::gui {
namespace {

using text::phrase;
using text::say;

constexpr std::array tab_order{View::learn, View::explore, View::compare, View::break_it};
constexpr float tab_padding = 2.1F;  // units

// In the middle of the bar, unless the buttons reach that far. Leaves the row what is to their
// left.
void draw_tabs(const Canvas& canvas, Session& session, float middle, Rect& row) {
  std::vector<std::string> labels;
  labels.reserve(tab_order.size());
  for (const View view : tab_order) {
    labels.push_back(
        say("editing.view." + std::string(view_names.at(static_cast<std::size_t>(view)))));
  }
  float width = 0;
  for (const std::string& label : labels) {
    width += canvas.width_of(label, type::control) + canvas.u(tab_padding);
  }
  row.right = std::min(row.right - canvas.u(0.5F), middle + width / 2);
  const Rect box = row.take_right(width).with_height(canvas.u(2.35F));
  const auto chosen = std::ranges::find(tab_order, session.view()) - tab_order.begin();
  if (const auto clicked =
          segments(canvas, "view", box, labels, static_cast<std::size_t>(chosen))) {
    session.show(tab_order.at(*clicked));
  }
}

// What is wanted less often stands in a menu, beside its keys.
void draw_more(const Canvas& canvas, Session& session, Chrome& chrome, Rect& row) {
  constexpr auto commands = std::to_array<std::string_view>(
      {"save_as", "settings", "faults", "text", "expect", "copy", "paste", "help", "quit"});
  const Rect box =
      Rect(row).take_right(canvas.u(control_height)).with_height(canvas.u(control_height));
  if (press_at_right(canvas, row,
                     {.id = "top.more",
                      .icon = Icon::menu,
                      .hint = phrase("editing.top.more_hint"),
                      .emphasis = Emphasis::bare,
                      .enabled = session.comparison() != nullptr})) {
    ImGui::OpenPopup("top.more");
  }
  const auto entry = [&](std::size_t index) {
    const std::string key = "window.keys." + std::string(commands.at(index));
    return ListEntry{say(key + ".does"), say(key + ".keys")};
  };
  if (const auto picked =
          popup_list(canvas, "top.more", box, canvas.u(27), commands.size(), {}, entry)) {
    carry_out_shortcut(commands.at(*picked), session, chrome);
  }
}

void draw_buttons(const Canvas& canvas, Session& session, Chrome& chrome, Rect& row) {
  const auto word = [&](const std::string& name, bool enabled, Emphasis emphasis = {}) {
    return press_at_right(canvas, row,
                          {.id = "top." + name,
                           .label = phrase("editing.top." + name),
                           .hint = phrase("editing.top." + name + "_hint"),
                           .emphasis = emphasis,
                           .enabled = enabled});
  };
  ScenarioFiles& files = session.files();
  const bool has_run = session.comparison() != nullptr;
  draw_more(canvas, session, chrome, row);
  row.right += canvas.u(0.4F);
  if (press_at_right(canvas, row,
                     {.id = "top.theme",
                      .icon = Icon::theme,
                      .hint = phrase("window.top.theme"),
                      .emphasis = Emphasis::bare})) {
    chrome.switch_theme();
  }
  row.right += canvas.u(0.4F);
  draw_language_button(canvas, chrome, row);
  row.take_right(canvas.u(0.4F));
  if (press_at_right(canvas, row,
                     {.id = "top.present",
                      .label = phrase("present.button.label"),
                      .hint = phrase("present.button.hint"),
                      .enabled = has_run})) {
    chrome.is_presenting = true;
  }
  if (word("export", has_run)) chrome.export_open = true;
  if (word("save", has_run, files.has_unsaved_work() ? Emphasis::primary : Emphasis::outlined)) {
    files.save();
  }
  if (word("open", true)) chrome.library_open = true;
  draw_undo_buttons(canvas, session, row);
}

void draw_progress(const Canvas& canvas, Session& session, const Rect& area, Rect& row) {
  const ImU32 colour = canvas.strong(Tone::accent);
  canvas.fill(Rect(area).take_bottom(canvas.u(0.25F)).take_left(area.width() * session.progress()),
              colour, 0);
  const std::string words =
      say("editing.top.running", text::arg("percent", static_cast<int>(session.progress() * 100)));
  if (session.comparison() != nullptr && press_at_right(canvas, row,
                                                        {.id = "cancel",
                                                         .icon = Icon::cross,
                                                         .hint = phrase("editing.top.cancel"),
                                                         .emphasis = Emphasis::bare})) {
    session.cancel();
  }
  row.right = canvas.text(row, words, type::label, colour, Align::right).left - canvas.u(1);
}

void draw_title(const Canvas& canvas, Session& session, Rect row) {
  const ScenarioFiles& files = session.files();
  const Comparison& comparison = *session.comparison();
  if (!comparison.warnings.empty()) {
    const Rect sign = row.take_right(canvas.u(2)).with_height(canvas.u(2));
    draw_icon(Icon::warning, sign.centre(), canvas.u(1.25F), canvas.strong(Tone::duplicate));
    if (is_hovered(sign)) canvas.hint(scenario::join(comparison.warnings, "\n"));
  }
  const std::string& title = comparison.base.title;
  const bool is_unsaved = files.has_unsaved_work();
  std::string note = title.empty() || files.path().empty() ? "" : files.name();
  if (is_unsaved)
    note = say(note.empty() ? "editing.top.unsaved" : "editing.top.unsaved_file",
               text::arg("name", note));
  if (!note.empty()) {
    row = row.with_height(canvas.u(2.7F));
    canvas.text(row.take_bottom(canvas.u(1.15F)), note, {Face::regular, 0.85F},
                is_unsaved ? canvas.strong(Tone::duplicate) : canvas.palette().muted);
  }
  const std::string shown = title.empty() ? files.name() : title;
  Type type{Face::regular, 1.15F};
  const bool is_long = canvas.width_of(shown, type) * 0.85F > row.width();
  if (is_long) type.size = 0.95F;
  if (is_long && note.empty()) return canvas.paragraph(row, shown, type, canvas.palette().muted);
  canvas.text(row.moved(0, canvas.u(note.empty() ? 0.12F : 0)), shown, type,
              canvas.palette().muted);
}

}  // namespace

void draw_language_button(const Canvas& canvas, Chrome& chrome, Rect& row) {
  const Rect box = row.take_right(canvas.u(2.5F)).with_height(canvas.u(control_height));
  row.take_right(canvas.u(0.1F));
  if (press(canvas, box,
            {.id = "top.language",
             .label = phrase("present.language.code"),
             .hint = phrase("present.language.hint"),
             .emphasis = Emphasis::bare})) {
    switch_language(chrome);
  }
}

void draw_top_bar(const Canvas& canvas, Session& session, Chrome& chrome, const Rect& area) {
  const Palette& palette = canvas.palette();
  canvas.fill(area, palette.card, 0);
  canvas.line({area.left, area.bottom}, area.max(), palette.border, 0);
  Rect row = area.inset(canvas.u(1.2F), 0);
  draw_buttons(canvas, session, chrome, row);
  row.take_left(canvas.u(0.2F));
  row.left =
      canvas.text(row, phrase("window.name"), type::heading, palette.ink).right + canvas.u(1.5F);

  draw_tabs(canvas, session, area.centre().x, row);
  row.take_right(canvas.u(1));
  if (session.is_taking_long()) draw_progress(canvas, session, area, row);
  if (session.comparison() != nullptr) draw_title(canvas, session, row);
}

}  // namespace acklab::gui
