#include "app/gui/panels/story_bar.hpp"

#include "app/gui/look/widgets.hpp"
#include "app/gui/words/lane_words.hpp"
#include "core/scenario/spelling.hpp"
#include "core/text/catalogue.hpp"

namespace acklab::gui {
namespace {

using text::phrase;

constexpr float bar_height = 3.9F;
constexpr float most_story_height = 4.3F;
constexpr float most_error_height = 4.3F;

void draw_controls(const Canvas& canvas, Session& session, Chrome& chrome, Rect& row) {
  if (press_at_right(canvas, row,
                     {.id = "faults",
                      .label = phrase("window.story.edit_faults"),
                      .hint = phrase("window.story.edit_faults_hint")})) {
    chrome.faults_open = true;
  }
  if (session.can_undo() || session.can_redo()) {
    const auto history = [](const std::string& id, Icon icon, bool enabled) {
      return Button{
          .id = id, .icon = icon, .hint = phrase("window.story." + id), .enabled = enabled};
    };
    if (press_at_right(canvas, row, history("redo", Icon::redo, session.can_redo())))
      session.redo();
    if (press_at_right(canvas, row, history("undo", Icon::undo, session.can_undo())))
      session.undo();
  }
  const std::vector<std::string>& warnings = session.comparison()->warnings;
  if (warnings.empty()) return;
  const Rect sign = row.take_right(canvas.u(control_height)).with_height(canvas.u(control_height));
  draw_icon(Icon::warning, sign.centre(), canvas.u(1.25F), canvas.strong(Tone::duplicate));
  if (is_hovered(sign)) canvas.hint(scenario::join(warnings, "\n"));
}

}  // namespace

void draw_story_bar(const Canvas& canvas, Session& session, Chrome& chrome, Rect& area) {
  Rect row = Rect(area).take_top(canvas.u(bar_height)).inset(canvas.u(1.2F), 0);
  draw_controls(canvas, session, chrome, row);
  row.take_left(canvas.u(0.2F));
  row.take_right(canvas.u(1));

  const std::string story = story_of(*session.comparison());
  Type size = type::lead;
  if (canvas.width_of(story, size) > row.width()) size.size = 1.15F;
  if (canvas.height_of(story, size, row.width()) > canvas.u(bar_height - 0.6F)) size.size = 1.05F;
  const float height =
      std::min(canvas.height_of(story, size, row.width()), canvas.u(most_story_height));
  const Rect bar = area.take_top(std::max(canvas.u(bar_height), height + canvas.u(0.8F)));
  canvas.paragraph(bar.across(row).with_height(height), story, size, canvas.palette().ink);
}

void draw_error(const Canvas& canvas, Session& session, Rect& area) {
  if (session.error().empty()) return;
  const std::string words =
      session.comparison() == nullptr
          ? session.error()
          : text::say("window.error.kept", text::arg("error", session.error()));
  const float width = area.width() - canvas.u(9);
  const float height =
      std::min(canvas.height_of(words, type::label, width), canvas.u(most_error_height));
  Rect box = area.take_top(height + canvas.u(1.4F)).inset(canvas.u(1.2F), 0);
  area.take_top(canvas.u(0.7F));
  canvas.fill(box, canvas.tint(Tone::danger), 0.6F);
  draw_icon(Icon::warning, box.take_left(canvas.u(3.2F)).centre(), canvas.u(1.3F),
            canvas.strong(Tone::danger));
  box.take_right(canvas.u(0.4F));
  const bool dismissed = press_at_right(canvas, box,
                                        {.id = "dismiss",
                                         .icon = Icon::cross,
                                         .hint = phrase("window.dialog.close"),
                                         .emphasis = Emphasis::bare});
  canvas.paragraph(box.with_height(height), words, type::label, canvas.strong(Tone::danger));
  if (dismissed) session.dismiss_error();
}

}  // namespace acklab::gui
