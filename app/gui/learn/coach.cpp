#include "app/gui/learn/coach.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "app/gui/look/fields.hpp"
#include "core/text/catalogue.hpp"

namespace acklab::gui {
namespace {

using course::Awaited;
using text::arg;
using text::phrase;
using text::say;

// A long step is set smaller before it scrolls.
constexpr std::array coach_scales{1.0F, 0.92F, 0.85F, 0.78F};

}  // namespace

std::string Coach::Lead::name() const {
  constexpr std::array names{"next", "play", "pause", "check", "next_lesson", "finish"};
  return names.at(static_cast<std::size_t>(act));
}

Icon Coach::Lead::icon() const {
  if (act == Act::play) return Icon::play;
  return act == Act::pause ? Icon::pause : Icon::none;
}

Coach::Lead Coach::lead() const {
  using enum Lead::Act;
  const course::Walkthrough& walk = player_->walk();
  const course::Step& step = walk.step();
  if (!player_->is_staged()) return {next, false};
  const bool is_past = walk.is_last() ? walk.progress().is_finished : walk.can_advance();
  if (step.awaits == Awaited::playing && !is_past) {
    return {player_->session().transport()->is_playing() ? pause : play};
  }
  if (step.prediction && step.prediction->asks_for_number() && !walk.answer_given() &&
      (!is_past || !notes_.typed.empty())) {
    return {check};
  }
  if (!walk.is_last() || !is_past) return {next, is_past};
  return {syllabus_->course.after(walk.lesson().entry.name) != nullptr ? next_lesson : finish};
}

void Coach::follow_lead() {
  using enum Lead::Act;
  const Lead way = lead();
  if (!way.enabled) return;
  switch (way.act) {
    case next:
      return player_->advance();
    case play:
    case pause:
      return player_->play();
    case check:
      return submit_number(*player_, notes_);
    case next_lesson:
      wishes_->lesson = syllabus_->course.after(player_->walk().lesson().entry.name)->name;
      return;
    case finish:
      wishes_->leaves = true;
  }
}

void Coach::obey_keys() {
  if (ImGui::GetIO().KeyMods != 0 || !player_->is_staged()) return;
  const course::Step& step = player_->step();
  if (step.prediction) {
    for (std::size_t index = 0; index < step.prediction->choices.size(); ++index) {
      if (ImGui::IsKeyPressed(static_cast<ImGuiKey>(ImGuiKey_1 + static_cast<int>(index)), false)) {
        player_->answer(course::Picked{index});
      }
    }
  }
  if (player_->is_veiled() && step.awaits == Awaited::playing &&
      ImGui::IsKeyPressed(ImGuiKey_Space, false)) {
    player_->play();
  }
  if (ImGui::IsKeyPressed(ImGuiKey_G, false)) wishes_->leaves = true;
  if (is_enter_pressed()) follow_lead();
  if (ImGui::IsKeyPressed(ImGuiKey_Backspace, false)) player_->go_back();
}

void Coach::draw_heading(const Canvas& canvas, Rect& area) const {
  const course::Walkthrough& walk = player_->walk();
  const std::size_t count = walk.lesson().steps.size();
  Rect strip = area.take_top(canvas.u(0.35F));
  const float gap = std::min(canvas.u(0.25F), strip.width() / static_cast<float>(4 * count));
  const float pitch = (strip.width() + gap) / static_cast<float>(count);
  for (std::size_t index = 0; index < count; ++index) {
    canvas.fill(strip.take_left(pitch).take_left(pitch - gap),
                index <= walk.position() ? canvas.strong(Tone::accent) : canvas.palette().border,
                0.17F);
  }
  area.take_top(canvas.u(0.6F));
  Rect row = area.take_top(canvas.u(2.4F));
  const std::string kind(name_of(walk.step().kind));
  canvas.name_control("coach.step." + std::to_string(walk.position() + 1) + "." + kind, row);
  row.right = canvas
                  .text(row.moved(0, canvas.u(0.15F)),
                        say("learn.coach.position", arg("number", walk.position() + 1),
                            arg("count", count)),
                        type::note, canvas.palette().muted, Align::right)
                  .left -
              canvas.u(0.5F);
  canvas.text(row, phrase("lessons.kind." + kind), type::heading, canvas.palette().ink);
  area.take_top(canvas.u(0.4F));
}

void Coach::draw_footer(const Canvas& canvas, Rect& area) {
  Rect row = area.take_bottom(canvas.u(2.7F));
  area.take_bottom(canvas.u(0.6F));
  const Lead way = lead();
  const bool goes_back = press(canvas, row.take_left(row.width() * 0.32F),
                               {.id = "coach.back",
                                .label = phrase("learn.coach.back"),
                                .hint = phrase("learn.coach.back_hint"),
                                .enabled = player_->walk().position() > 0});
  row.take_left(canvas.u(0.5F));
  // One id, so that the keyboard's focus stays on it from step to step.
  const bool goes_on = press(canvas, row,
                             {.id = "coach.lead",
                              .label = phrase("learn.coach." + way.name()),
                              .icon = way.icon(),
                              .hint = phrase("learn.coach.lead_hint"),
                              .emphasis = Emphasis::primary,
                              .enabled = way.enabled});
  if (way.enabled) canvas.name_control("coach." + way.name(), row);
  if (goes_back) player_->go_back();
  if (goes_on) follow_lead();
}

void Coach::add_takeaway(Stack& stack) const {
  const course::Walkthrough& walk = player_->walk();
  const Canvas& canvas = stack.canvas();
  std::string words;
  if (const std::size_t asked = walk.progress().predictions.size(); asked > 0) {
    words = say("learn.coach.score", arg("right", walk.progress().predictions_right()),
                arg("count", asked));
  }
  stack.gap(0.5F);
  stack.notice(Icon::tick, say("learn.coach.finished"), plain_spans(words), feedback_type,
               Tone::good);
  if (const auto* next = syllabus_->course.after(walk.lesson().entry.name)) {
    stack.gap(1.5F);
    stack.caption(say("learn.coach.up_next"));
    stack.text(plain_spans(next->title.plain()), {Face::medium, 1.15F}, canvas.palette().ink);
  }
}

float Coach::fill(Stack& stack) {
  const course::Step& step = player_->step();
  Type type = coach_type;
  if (step.kind == course::StepKind::predict) type.face = Face::medium;
  if (step.kind == course::StepKind::remember) type = {Face::medium, 1.75F};
  stack.text(step.text.spans(), type, stack.canvas().palette().ink);
  const float text_height = stack.height();
  stack.gap(0.9F);
  if (!player_->is_staged()) return text_height;

  if (step.awaits == Awaited::answer) add_question(stack, *player_, notes_);
  if (step.awaits == Awaited::task) add_task(stack, *player_, notes_);
  if (step.awaits == Awaited::selection) add_selection(stack, *player_, notes_);
  if (player_->walk().is_last() && player_->walk().progress().is_finished) add_takeaway(stack);
  if (player_->is_away()) {
    stack.gap(0.5F);
    stack.button({.id = "coach.come_back", .label = phrase("learn.coach.come_back")},
                 [this] { player_->come_back(); });
  }
  const bool is_solved = step.task && player_->walk().verdict().standing == course::Standing::met;
  if (player_->is_changed() && !is_solved) {
    stack.gap(0.3F);
    stack.button({.id = "coach.again",
                  .label = phrase("learn.coach.again"),
                  .icon = Icon::undo,
                  .emphasis = Emphasis::bare},
                 [this] { player_->start_step_again(); });
  }
  return text_height;
}

// A question is easier with its story in sight, if there is room for that.
void Coach::add_story(Stack& stack, float room) const {
  const course::Walkthrough& walk = player_->walk();
  if (!walk.step().prediction || walk.answer_given() || walk.position() == 0) return;
  const course::Step& before = walk.lesson().steps[walk.position() - 1];
  if (before.kind != course::StepKind::story) return;
  Stack longer = stack;
  longer.gap(1.6F);
  longer.caption(say("lessons.kind.story"));
  longer.text(before.text.spans(), type::body, stack.canvas().palette().muted);
  if (longer.height() <= room) stack = std::move(longer);
}

float Coach::draw(const Canvas& canvas, Rect inside) {
  const bool is_new = position_ != player_->walk().position();
  position_ = player_->walk().position();
  if (is_new) notes_ = {};
  draw_heading(canvas, inside);
  Rect whole = inside;
  inside.take_bottom(canvas.u(3.3F));

  Canvas fitted = canvas;
  std::optional<Stack> stack;
  float text_height = 0;
  for (const float scale : coach_scales) {
    fitted = canvas.scaled(scale);
    text_height = fill(stack.emplace(fitted, inside.width(), *wishes_));
    if (stack->height() <= inside.height()) break;
  }
  add_story(*stack, inside.height());
  {
    // The scroll bar stands in the card's margin.
    const ScrollArea scroll("coach", inside.inset(-canvas.u(1.1F), 0), stack->height());
    // What is added is an answer to what the learner did, so it must come into sight.
    if (is_new) {
      ImGui::SetScrollY(0);
    } else if (player_->is_staged() && last_height_ > 0 && stack->height() > last_height_) {
      ImGui::SetScrollY(stack->height());
    }
    last_height_ = player_->is_staged() ? stack->height() : 0;
    stack->draw({inside.left, scroll.content().top});
  }
  draw_footer(canvas, whole);
  return inside.top + std::min(text_height, inside.height()) / 2;
}

}  // namespace acklab::gui
