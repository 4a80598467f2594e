#include "app/gui/learn/lesson_bar.hpp"

#include <algorithm>
#include <array>

#include "app/gui/editor/outcome_bar.hpp"
#include "app/gui/look/widgets.hpp"
#include "app/gui/panels/top_bar.hpp"
#include "core/text/catalogue.hpp"

namespace acklab::gui {
namespace {

using text::arg;
using text::phrase;
using text::say;

void draw_lesson_views(const Canvas& canvas, Session& session, Rect& row) {
  constexpr std::array views{View::explore, View::compare, View::break_it};
  std::vector<std::string> labels;
  labels.reserve(views.size());
  for (const View view : views) {
    labels.push_back(
        say("editing.view." + std::string(view_names.at(static_cast<std::size_t>(view)))));
  }
  const auto chosen = std::ranges::find(views, session.view()) - views.begin();
  const Rect box = row.take_right(canvas.u(21)).with_height(canvas.u(2.35F));
  if (const auto clicked =
          segments(canvas, "view", box, labels, static_cast<std::size_t>(chosen))) {
    session.show(views.at(*clicked));
  }
}

}  // namespace

void draw_lesson_bar(const Canvas& canvas, LessonPlayer& player, const Syllabus& syllabus,
                     Chrome& chrome, Wishes& wishes, const Rect& area) {
  const Palette& palette = canvas.palette();
  canvas.fill(area, palette.card, 0);
  canvas.line({area.left, area.bottom}, area.max(), palette.border, 0);
  Rect row = area.inset(canvas.u(0.7F), 0);

  const Button leave{.id = "lesson.leave",
                     .label = phrase("learn.bar.leave"),
                     .icon = Icon::previous,
                     .hint = phrase("learn.bar.leave_hint")};
  if (press(canvas, row.take_left(width_of(canvas, leave)).with_height(canvas.u(control_height)),
            leave)) {
    wishes.leaves = true;
  }
  const auto tool = [&](const std::string& id, Icon icon, std::string_view hint) {
    return press_at_right(canvas, row,
                          {.id = id, .icon = icon, .hint = hint, .emphasis = Emphasis::bare});
  };
  if (tool("top.theme", Icon::theme, phrase("window.top.theme"))) chrome.switch_theme();
  draw_language_button(canvas, chrome, row);
  if (tool("lesson.restart", Icon::replay, phrase("learn.bar.restart"))) wishes.restarts = true;
  if (!player.is_veiled() && player.session().runs() != nullptr) {
    draw_undo_buttons(canvas, player.session(), row);
    row.take_right(canvas.u(0.6F));
    draw_lesson_views(canvas, player.session(), row);
  }

  row = row.inset(canvas.u(1.2F), 0);
  if (const std::string problem = syllabus.progress.problem(); !problem.empty()) {
    const Rect sign = row.take_right(canvas.u(2)).with_height(canvas.u(2));
    draw_icon(Icon::warning, sign.centre(), canvas.u(1.25F), canvas.strong(Tone::duplicate));
    canvas.anchor("lesson.not_kept", sign);
    if (is_hovered(sign)) canvas.hint(say("learn.front.not_kept") + "\n" + problem);
  }
  const course::LessonEntry& entry = player.walk().lesson().entry;
  const std::string place = say("learn.bar.position", arg("number", syllabus.number_of(entry)),
                                arg("count", syllabus.course.lessons().size()));
  row.left = canvas.text(row.moved(0, canvas.u(0.08F)), place, type::body, palette.muted).right +
             canvas.u(0.9F);
  canvas.text(row, entry.title.plain(), {Face::bold, 1.3F}, palette.ink);
}

}  // namespace acklab::gui
