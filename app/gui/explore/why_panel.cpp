#include "app/gui/explore/why_panel.hpp"

#include <cctype>

#include "app/gui/look/fields.hpp"
#include "core/analysis/words.hpp"
#include "core/scenario/fault_text.hpp"
#include "core/scenario/spelling.hpp"
#include "core/text/catalogue.hpp"

namespace acklab::gui {
namespace {

using analysis::Aftermath;
using text::arg;
using text::phrase;
using text::say;

// In units.
constexpr float badge_size = 1.55F;
constexpr float step_indent = 2.35F;
constexpr float step_padding = 0.28F;
constexpr float caption_height = 1.8F;
constexpr float fix_gap = 0.45F;
constexpr float pager_height = 1.8F;

constexpr Type question_type{Face::bold, 1.3F};
constexpr Type step_type{Face::regular, 1.0F};
constexpr Type verdict_type{Face::bold, 0.85F};

// Keeps "30 s" on one line.
std::string unbroken(std::string words) {
  const auto is_letter = [&](std::size_t at) {
    return std::isalpha(static_cast<unsigned char>(words[at])) != 0;
  };
  for (const std::string_view unit : {" ms", " s", " min", " h", " d"}) {
    for (std::size_t at = words.find(unit, 1); at != std::string::npos;
         at = words.find(unit, at + 1)) {
      if (std::isdigit(static_cast<unsigned char>(words[at - 1])) != 0 &&
          !is_letter(at + unit.size())) {
        words.replace(at, 1, "\u00a0");
      }
    }
  }
  return words;
}

void write(const Canvas& canvas, Rect& area, std::string_view words, Type type, ImU32 colour) {
  canvas.paragraph(area.take_top(canvas.height_of(words, type, area.width())), words, type, colour);
}

void go_to(const Scene& scene, scenario::MessageId message, sim::Instant time) {
  scene.session.select(message);
  scene.session.transport()->pause();
  scene.session.transport()->seek(time);
}

float height_of(const Canvas& canvas, const analysis::Step& step, float width) {
  return std::max(
             canvas.height_of(unbroken(step.sentence), step_type, width - canvas.u(step_indent)),
             canvas.u(badge_size)) +
         canvas.u(2 * step_padding);
}

std::string hint_of(const Scene& scene, const analysis::Step& step) {
  std::string hint = say("why.step_hint", arg("time", analysis::clock_words(step.time)));
  for (const std::size_t position : step.faults) {
    hint += "\n\n" + scenario::to_toml(scene.lane.lane.scenario.faults[position]);
    hint.pop_back();
  }
  return hint;
}

void draw_step(const Scene& scene, const analysis::Explanation& explanation, std::size_t index,
               Rect row) {
  const Canvas& canvas = scene.canvas;
  const analysis::Step& step = explanation.steps[index];
  const Touch state =
      touch(canvas, "why.step." + std::to_string(index + 1), row, hint_of(scene, step));
  if (state.clicked) go_to(scene, explanation.question.message, step.time);
  if (state.hovered) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  const bool is_now = step.time == scene.now;
  if (state.hovered) canvas.fill(row, canvas.tint(Tone::neutral), 0.45F);

  row = row.inset(0, canvas.u(step_padding));
  const Tone tone = step.faults.empty() ? Tone::accent : Tone::danger;
  const Rect badge = Rect::at({row.left + canvas.u(0.15F), row.top - canvas.u(0.1F)},
                              ImVec2(badge_size, badge_size) * canvas.u(1));
  // A fault's badge is square as well as red.
  canvas.fill(badge, is_now ? canvas.strong(tone) : canvas.tint(tone),
              step.faults.empty() ? badge_size / 2 : 0.3F);
  canvas.text(badge, std::to_string(index + 1), {Face::bold, 0.85F},
              is_now ? canvas.palette().on_strong : canvas.strong(tone), Align::centre);
  row.take_left(canvas.u(step_indent));
  write(canvas, row, unbroken(step.sentence), step_type,
        step.time <= scene.now ? canvas.palette().ink : canvas.palette().muted);
}

// The height of what `measure` lays out in a scrolling box, whose bar takes some of its width.
float height_in(const Rect& box, const std::function<float(float)>& measure) {
  const float height = measure(box.width());
  return height > box.height() + 1 ? measure(box.width() - ImGui::GetStyle().ScrollbarSize)
                                   : height;
}

float steps_height(const Canvas& canvas, const analysis::Explanation& explanation, float width) {
  float height = 0;
  for (const analysis::Step& step : explanation.steps) height += height_of(canvas, step, width);
  return height;
}

void draw_steps(const Scene& scene, const analysis::Explanation& explanation, const Rect& box) {
  const ScrollArea scroll("why.steps", box, height_in(box, [&](float width) {
                            return steps_height(scene.canvas, explanation, width);
                          }));
  Rect rest = scroll.content();
  for (std::size_t index = 0; index < explanation.steps.size(); ++index) {
    draw_step(scene, explanation, index,
              rest.take_top(height_of(scene.canvas, explanation.steps[index], rest.width())));
  }
}

constexpr ImVec2 fix_padding{0.7F, 0.35F};
constexpr float verdict_indent = 1.2F;

float height_of(const Canvas& canvas, const analysis::Fix& fix, float width) {
  const float inside = width - canvas.u(2 * fix_padding.x);
  return canvas.height_of(fix.remedy.label, type::control, inside) +
         canvas.height_of(fix.verdict, verdict_type, inside - canvas.u(verdict_indent)) +
         canvas.u(2 * fix_padding.y);
}

float fixes_height(const Canvas& canvas, std::span<const analysis::Fix> fixes, float width) {
  float height = -canvas.u(fix_gap / 2);
  for (const analysis::Fix& fix : fixes)
    height += height_of(canvas, fix, width) + canvas.u(fix_gap);
  return height;
}

void draw_fix(const Scene& scene, const analysis::Fix& fix, std::size_t index, const Rect& box) {
  const Canvas& canvas = scene.canvas;
  const Touch state =
      touch(canvas, "why.fix." + std::to_string(index + 1), box,
            say("why.fix_hint", arg("settings", scenario::join(fix.remedy.assignments, "\n"))));
  if (state.clicked && !scene.session.is_running()) scene.session.set(fix.remedy.assignments);
  if (state.hovered) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  canvas.panel(box, state.hovered ? canvas.tint(Tone::accent) : canvas.palette().card, 0.5F);

  Rect inside = box.inset(canvas.u(fix_padding.x), canvas.u(fix_padding.y));
  write(canvas, inside, fix.remedy.label, type::control, canvas.palette().ink);
  const bool is_costly = fix.aftermath == Aftermath::new_harm;
  const ImU32 colour = canvas.strong(is_costly ? Tone::duplicate : Tone::good);
  const Rect margin = inside.take_left(canvas.u(verdict_indent));
  draw_icon(is_costly ? Icon::warning : Icon::tick,
            margin.min() + ImVec2(0.42F, 0.58F) * canvas.u(1), canvas.u(0.8F), colour);
  write(canvas, inside, fix.verdict, verdict_type, colour);
}

// Takes them off the foot of the area. They leave the steps at least half of it.
void draw_fixes(const Scene& scene, const analysis::Answer& answer, bool is_whole, Rect& area) {
  const Canvas& canvas = scene.canvas;
  const std::string_view note = phrase(is_whole ? "why.no_fix" : "why.trying_fixes");
  const float wanted = answer.fixes.empty() ? canvas.height_of(note, type::note, area.width())
                                            : fixes_height(canvas, answer.fixes, area.width());
  const float spare = area.height() - steps_height(canvas, answer.explanation, area.width());
  const float share =
      std::min(wanted + canvas.u(caption_height), std::max(spare, area.height() * 0.4F));
  if (spare > share) area.bottom -= spare - share;
  Rect box = area.take_bottom(share);
  canvas.text(box.take_top(canvas.u(caption_height)), analysis::in_capitals(say("why.fixes")),
              type::caption, canvas.palette().muted);
  if (answer.fixes.empty()) return write(canvas, box, note, type::note, canvas.palette().muted);

  const ScrollArea scroll("why.fixes", box, height_in(box, [&](float width) {
                            return fixes_height(canvas, answer.fixes, width);
                          }));
  Rect rest = scroll.content();
  for (std::size_t index = 0; index < answer.fixes.size(); ++index) {
    draw_fix(scene, answer.fixes[index], index,
             rest.take_top(height_of(canvas, answer.fixes[index], rest.width())));
    rest.take_top(canvas.u(fix_gap));
  }
}

}  // namespace

std::optional<std::size_t> WhyPanel::question_to_show(const Scene& scene) const {
  const std::span<const analysis::Question> questions = inquirer_.questions();
  if (const scenario::MessageId selected = scene.session.selected()) {
    if (turned_to_ && questions[*turned_to_].message == selected) return turned_to_;
    return inquirer_.first_question_about(selected);
  }
  // Unasked, it does not give away what is still to come.
  if (questions.empty() || questions.front().record > scene.cursor) return std::nullopt;
  return 0;
}

void WhyPanel::turn_to(const Scene& scene, std::size_t question) {
  const analysis::Question& wanted = inquirer_.questions()[question];
  turned_to_ = question;
  go_to(scene, wanted.message, scene.timeline[wanted.record].time);
}

void WhyPanel::draw_pager(const Scene& scene, Rect row, std::size_t shown) {
  const Canvas& canvas = scene.canvas;
  const std::size_t count = inquirer_.questions().size();
  const auto arrow = [&](Rect box, const std::string& name, Icon icon) {
    return press(canvas, box,
                 {.id = "why." + name,
                  .icon = icon,
                  .hint = phrase("why." + name),
                  .emphasis = Emphasis::bare});
  };
  if (arrow(row.take_right(row.height()), "next", Icon::next)) turn_to(scene, (shown + 1) % count);
  if (arrow(row.take_right(row.height()), "previous", Icon::previous))
    turn_to(scene, (shown + count - 1) % count);
  canvas.text(row,
              analysis::in_capitals(
                  say("why.position",
                      arg("number", analysis::number_words(static_cast<std::int64_t>(shown) + 1)),
                      arg("count", analysis::number_words(static_cast<std::int64_t>(count))))),
              type::caption, canvas.palette().muted);
}

void WhyPanel::draw_calm(const Scene& scene, Rect area) {
  const Canvas& canvas = scene.canvas;
  const scenario::MessageId selected = scene.session.selected();
  const bool has_questions = !inquirer_.questions().empty();
  const bool is_settled = !has_questions && scene.cursor == scene.timeline.end();
  std::string state = is_settled ? "why.all_well" : "why.so_far";
  if (selected && has_questions) state = "why.this_one_well";
  write(canvas, area, say(state + ".heading", arg("message", selected.value)), question_type,
        canvas.palette().ink);
  area.take_top(canvas.u(0.5F));
  write(canvas, area, phrase(state + ".advice"), step_type, canvas.palette().muted);
  area.take_top(canvas.u(0.8F));
  if (has_questions && press(canvas, area.take_top(canvas.u(control_height)),
                             {.id = "why.first", .label = phrase("why.first")})) {
    turn_to(scene, 0);
  }
}

void WhyPanel::draw(const Scene& scene, Rect area) {
  const Canvas& canvas = scene.canvas;
  if (inquirer_.follow(scene.session.share_explored())) turned_to_.reset();
  const std::optional<std::size_t> shown = question_to_show(scene);
  if (shown) inquirer_.ask(*shown);
  scene.chrome.is_waiting = scene.chrome.is_waiting || inquirer_.is_busy();
  if (!inquirer_.is_indexed()) return;
  if (!shown) return draw_calm(scene, area);

  if (inquirer_.questions().size() > 1) {
    area.top -= canvas.u(0.3F);
    draw_pager(scene, area.take_top(canvas.u(pager_height)), *shown);
  }
  const analysis::Answer* answer = inquirer_.answer();
  if (answer == nullptr) return;
  write(canvas, area, answer->explanation.heading, question_type, canvas.palette().ink);
  area.take_top(canvas.u(0.4F));
  draw_fixes(scene, *answer, inquirer_.is_answered(), area);
  ImGui::PushID(static_cast<int>(*shown));
  draw_steps(scene, answer->explanation, area);
  ImGui::PopID();
}

}  // namespace acklab::gui
