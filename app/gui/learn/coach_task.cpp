#include <algorithm>

#include "app/gui/editor/setting_control.hpp"
#include "app/gui/learn/coach_parts.hpp"
#include "core/scenario/spelling.hpp"
#include "core/text/catalogue.hpp"

namespace acklab::gui {
namespace {

using course::Standing;
using text::phrase;
using text::say;

constexpr std::size_t tries_before_hint = 2;

void add_setting(Stack& stack, Session& session, const SettingRow& row) {
  const Canvas& canvas = stack.canvas();
  stack.add(canvas.u(1.6F + control_height), [&canvas, &session, row](Rect box) {
    const Rect label = box.take_top(canvas.u(1.6F));
    canvas.text(label, row.key, {Face::mono, 0.95F}, canvas.palette().muted);
    if (is_hovered(label)) canvas.hint(row.setting->help());
    // The end of it that opens the list.
    canvas.name_control("coach.setting." + row.key, Rect(box).take_right(box.height()));
    draw_value_editor(canvas, session, row, box);
  });
  stack.gap(0.5F);
}

void add_verdict(Stack& stack, const course::Verdict& verdict) {
  if (verdict.standing == Standing::untouched) return;
  stack.gap(0.2F);
  if (verdict.standing == Standing::met) {
    stack.notice(Icon::tick, say("learn.coach.met"), verdict.praise, feedback_type, Tone::good);
  } else {
    stack.notice(
        Icon::warning,
        say(verdict.standing == Standing::unmet ? "learn.coach.unmet" : "learn.coach.off_limits"),
        plain_spans(scenario::join(verdict.reasons, " ")), feedback_type, Tone::duplicate);
  }
  stack.gap(0.5F);
}

void add_help(Stack& stack, LessonPlayer& player, StepNotes& notes, const std::vector<Span>& hint) {
  const bool is_due = notes.wants_hint || player.failed_tries() >= tries_before_hint;
  if (!hint.empty() && !is_due) {
    return stack.button({.id = "coach.hint", .label = phrase("learn.coach.give_hint")},
                        [&notes] { notes.wants_hint = true; });
  }
  if (!hint.empty()) {
    stack.notice(Icon::star, say("learn.coach.hint"), hint, feedback_type, Tone::accent);
    stack.gap(0.5F);
  }
  stack.button({.id = "coach.show_me", .label = phrase("learn.coach.show_me")},
               [&player] { player.show_me(); });
}

}  // namespace

void add_task(Stack& stack, LessonPlayer& player, StepNotes& notes) {
  const course::Task& task = *player.step().task;
  Session& session = player.session();
  // The controls edit the lane that is explored.
  if (player.lane(task.lane) == &session.explored()) {
    for (const std::string& key : task.settings) {
      if (const auto row = find_row(session.explored().lane, key))
        add_setting(stack, session, *row);
    }
  }
  add_verdict(stack, player.walk().verdict());
  if (player.walk().verdict().standing != Standing::met) {
    add_help(stack, player, notes, task.hint.spans());
  }
}

void add_selection(Stack& stack, LessonPlayer& player, StepNotes& notes) {
  const bool is_date = player.session().explored().lab() == scenario::Lab::batch;
  add_help(stack, player, notes,
           plain_spans(say(is_date ? "learn.coach.select_date" : "learn.coach.select_message")));
}

}  // namespace acklab::gui
