#include "app/gui/explore/why_panel.hpp"

#include <algorithm>
#include <numeric>

#include "app/gui/explore/why_fix.hpp"
#include "app/gui/explore/why_pages.hpp"
#include "app/gui/look/fields.hpp"
#include "app/gui/look/widgets.hpp"
#include "app/gui/words/event_words.hpp"
#include "core/analysis/words.hpp"
#include "core/scenario/fault_text.hpp"
#include "core/text/catalogue.hpp"

namespace acklab::gui {
namespace {

using text::arg;
using text::phrase;
using text::say;

// In units.
constexpr float badge_size = 1.55F;
constexpr float step_indent = 2.35F;
constexpr float step_padding = 0.28F;

// A long answer is set this much smaller, before it takes more pages.
constexpr float crowded_scale = 0.92F;

constexpr Type question_type{Face::bold, 1.3F};
constexpr Type step_type{Face::regular, 1.0F};

void go_to(const Scene& scene, scenario::MessageId message, sim::Instant time) {
  scene.session.select(message);
  scene.session.transport()->pause_at(time);
}

float height_of(const Canvas& canvas, const analysis::Step& step, float width) {
  return std::max(canvas.height_of(step.sentence, step_type, width - canvas.u(step_indent)),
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
  write_paragraph(canvas, row, step.sentence, step_type,
                  step.time <= scene.now ? canvas.palette().ink : canvas.palette().muted);
}

// The heights of all that is said to one question.
struct AnswerHeights {
  AnswerHeights(const Canvas& canvas, const analysis::Explanation& explanation,
                std::span<const analysis::Fix> offered, std::string_view fixes_note, float width) {
    for (const analysis::Step& step : explanation.steps) {
      steps.push_back(height_of(canvas, step, width));
    }
    for (const analysis::Fix& fix : offered) fixes.push_back(height_of_fix(canvas, fix, width));
    if (fixes.empty()) fixes.push_back(canvas.height_of(fixes_note, type::note, width));
    all_steps = std::reduce(steps.begin(), steps.end());
    all_fixes = std::reduce(fixes.begin(), fixes.end(), canvas.u(pager_height));
  }

  std::vector<float> steps;
  std::vector<float> fixes;  // or the note that stands in for them
  float all_steps = 0;
  float all_fixes = 0;  // with their caption
};

void draw_steps(const Scene& scene, const analysis::Explanation& explanation,
                const AnswerHeights& heights, Rect box, float& wanted_page) {
  const bool fits = heights.all_steps <= box.height() + 0.5F;
  const Rect foot = box.take_bottom(fits ? 0 : scene.canvas.u(pager_height));
  const Pages pages(heights.steps, box.height());
  const std::size_t page = pages.turn(scene.canvas, "why.steps", foot, box, wanted_page);
  for (std::size_t index = pages.first_on(page); index < pages.end_of(page); ++index) {
    draw_step(scene, explanation, index, box.take_top(heights.steps[index]));
  }
}

void draw_fixes(const Scene& scene, std::span<const analysis::Fix> fixes, std::string_view note,
                const AnswerHeights& heights, Rect box, float& wanted_page) {
  const Canvas& canvas = scene.canvas;
  const Rect caption = box.take_top(canvas.u(pager_height));
  const Pages pages(heights.fixes, box.height());
  const std::size_t page = pages.turn(canvas, "why.fixes", caption, box, wanted_page);
  if (pages.count() == 1) {
    canvas.text(caption, analysis::in_capitals(say("why.fixes.all")), type::caption,
                canvas.palette().muted);
  }
  if (fixes.empty()) return write_paragraph(canvas, box, note, type::note, canvas.palette().muted);
  for (std::size_t index = pages.first_on(page); index < pages.end_of(page); ++index) {
    draw_fix(scene, fixes[index], index, box.take_top(heights.fixes[index]));
  }
}

}  // namespace

std::optional<std::size_t> WhyPanel::question_to_show(const Scene& scene) const {
  const std::span<const analysis::Question> questions = inquirer_.questions();
  if (const scenario::MessageId selected = scene.session.selected()) {
    if (turned_to_ && questions[*turned_to_].message == selected) return turned_to_;
    return inquirer_.first_question_about(selected);
  }
  if (turned_to_ && !questions[*turned_to_].message) return turned_to_;
  // Unasked, it does not give away what is still to come.
  if (questions.empty() || questions.front().record > scene.cursor) return std::nullopt;
  return 0;
}

void WhyPanel::turn_to(const Scene& scene, std::size_t question) {
  const analysis::Question& wanted = inquirer_.questions()[question];
  turned_to_ = question;
  go_to(scene, wanted.message, scene.timeline[wanted.record].time);
}

void WhyPanel::draw_position(const Scene& scene, const Rect& row, std::size_t shown) {
  const std::size_t count = inquirer_.questions().size();
  const int way = draw_pager(scene.canvas, "why", row,
                             say("why.position", arg("number", analysis::count_words(shown + 1)),
                                 arg("count", analysis::count_words(count))));
  if (way != 0) turn_to(scene, (shown + (way > 0 ? 1 : count - 1)) % count);
}

void WhyPanel::draw_answer(const Scene& full_size, const analysis::Answer& answer, Rect area) {
  std::span<const analysis::Fix> fixes = answer.fixes;
  std::string_view note = phrase(inquirer_.is_answered() ? "why.no_fix" : "why.trying_fixes");
  if (full_size.chrome.hides_fixes) {
    fixes = {};
    note = phrase("why.your_fix");
  }
  AnswerHeights heights(full_size.canvas, answer.explanation, fixes, note, area.width());
  const bool fits = heights.all_steps + heights.all_fixes <= area.height();
  const Canvas canvas = full_size.canvas.scaled(fits ? 1 : crowded_scale);
  if (!fits) heights = AnswerHeights(canvas, answer.explanation, fixes, note, area.width());

  // The causes come first, but there is always room for one fix.
  const Scene scene = full_size.on(canvas);
  const float one_fix = canvas.u(pager_height) + std::ranges::max(heights.fixes);
  const Rect steps = area.take_top(std::clamp(area.height() - one_fix, 0.0F, heights.all_steps));
  draw_steps(scene, answer.explanation, heights, steps, pages_.steps);
  draw_fixes(scene, fixes, note, heights, area, pages_.fixes);
}

void WhyPanel::draw_calm(const Scene& scene, Rect area) {
  const Canvas& canvas = scene.canvas;
  const scenario::MessageId selected = scene.session.selected();
  const bool has_questions = !inquirer_.questions().empty();
  const bool is_settled = !has_questions && scene.cursor == scene.timeline.end();
  std::string state = is_settled ? "why.all_well" : "why.so_far";
  if (selected && has_questions) state = "why.this_one_well";
  write_paragraph(canvas, area, words_about(scene.lane, state + ".heading", selected),
                  question_type, canvas.palette().ink);
  area.take_top(canvas.u(0.5F));
  write_paragraph(canvas, area, words_about(scene.lane, state + ".advice", selected), step_type,
                  canvas.palette().muted);
  area.take_top(canvas.u(0.8F));
  if (has_questions && press(canvas, area.take_top(canvas.u(control_height)),
                             {.id = "why.first", .label = phrase("why.first")})) {
    turn_to(scene, 0);
  }
}

void WhyPanel::draw(const Scene& scene, Rect area) {
  const Canvas& canvas = scene.canvas;
  if (inquirer_.follow(scene.session.share_explored())) {
    turned_to_.reset();
    pages_ = {};
  }
  const std::optional<std::size_t> shown = question_to_show(scene);
  if (shown) inquirer_.ask(*shown);
  if (shown != pages_.question) pages_ = {.question = shown};
  scene.chrome.is_waiting = scene.chrome.is_waiting || inquirer_.is_busy();
  if (!inquirer_.is_indexed()) return;
  if (!shown) return draw_calm(scene, area);

  if (inquirer_.questions().size() > 1) {
    area.top -= canvas.u(0.3F);
    draw_position(scene, area.take_top(canvas.u(pager_height)), *shown);
  }
  const analysis::Answer* answer = inquirer_.answer();
  if (answer == nullptr) return;
  write_paragraph(canvas, area, answer->explanation.heading, question_type, canvas.palette().ink);
  area.take_top(canvas.u(0.4F));
  draw_answer(scene, *answer, area);
}

}  // namespace acklab::gui
