#include <algorithm>
#include <utility>

#include "app/gui/learn/coach_parts.hpp"
#include "app/gui/look/fields.hpp"
#include "core/text/catalogue.hpp"

namespace acklab::gui {
namespace {

using course::Picked;
using text::phrase;
using text::say;

// In units.
constexpr float badge_width = 2.7F;
constexpr float choice_padding = 0.5F;

// A click on a choice answers, so it has no terms that would take the click.
std::vector<Span> without_terms(std::vector<Span> spans) {
  for (Span& span : spans) {
    if (span.style == Style::term) span.style = Style::plain;
  }
  return spans;
}

void draw_badge(const Canvas& canvas, const Rect& room, std::size_t index, Tone tone) {
  const Rect disc = Rect::around(room.centre(), ImVec2(1.65F, 1.65F) * canvas.u(1));
  if (tone == Tone::neutral) {
    canvas.fill(disc, canvas.tint(Tone::accent), 1);
    canvas.text(disc, std::to_string(index + 1), {Face::bold, 0.95F}, canvas.strong(Tone::accent),
                Align::centre);
  } else {
    canvas.fill(disc, canvas.strong(tone), 1);
    draw_icon(tone == Tone::good ? Icon::tick : Icon::cross, disc.centre(), canvas.u(0.95F),
              canvas.palette().on_strong);
  }
}

// Neutral while it can still be picked.
void add_choice(Stack& stack, LessonPlayer& player, std::size_t index, Tone tone) {
  const Canvas& canvas = stack.canvas();
  const course::Choice& choice = player.step().prediction->choices[index];
  RichText words(canvas, without_terms(choice.text.spans()), feedback_type,
                 stack.width() - canvas.u(badge_width + choice_padding));
  const float height = words.height() + canvas.u(2 * choice_padding);
  stack.add(height, [&canvas, &player, index, tone, words = std::move(words)](Rect box) {
    const std::string id = "coach.choice." + std::to_string(index + 1);
    const Touch state = tone == Tone::neutral ? touch(canvas, id, box) : Touch{};
    if (tone == Tone::neutral && !state.hovered) {
      canvas.panel(box, canvas.palette().inset, 0.6F);
    } else {
      canvas.outline(box, canvas.strong(state.hovered ? Tone::accent : tone), 0.6F, 0.1F);
    }
    draw_badge(canvas, box.take_left(canvas.u(badge_width)), index, tone);
    words.draw(id, box.min() + ImVec2(0, canvas.u(choice_padding)), canvas.palette().ink);
    if (state.clicked) player.answer(Picked{index});
  });
  stack.gap(0.45F);
}

void add_choices(Stack& stack, LessonPlayer& player) {
  const std::vector<course::Choice>& choices = player.step().prediction->choices;
  const std::optional<course::Answer>& given = player.walk().answer_given();
  for (std::size_t index = 0; index < choices.size(); ++index) {
    if (!given) {
      add_choice(stack, player, index, Tone::neutral);
    } else if (choices[index].is_right || *given == course::Answer(Picked{index})) {
      add_choice(stack, player, index, choices[index].is_right ? Tone::good : Tone::danger);
    }
  }
}

void add_number_field(Stack& stack, LessonPlayer& player, StepNotes& notes) {
  const Canvas& canvas = stack.canvas();
  stack.add(canvas.u(2.9F), [&](Rect box) {
    if (!std::exchange(notes.has_had_focus, true)) {
      ImGui::SetWindowFocus();  // or the button that was just clicked takes the keyboard back
      ImGui::SetKeyboardFocusHere();
    }
    canvas.push_font(type::lead);
    const Typing typing =
        text_field(canvas, "coach.number", box, notes.typed, phrase("learn.coach.number"));
    ImGui::PopFont();
    if (typing.changed) notes.is_no_number = false;
    if (typing.entered) submit_number(player, notes);
  });
  if (!notes.is_no_number) return;
  stack.gap(0.4F);
  stack.text(plain_spans(say("learn.coach.no_number")), type::label, canvas.strong(Tone::danger));
}

void add_marking(Stack& stack, const course::Marking& marking, bool is_number) {
  std::vector<Span> spans;
  if (is_number) {
    spans.push_back(
        {Style::bold, say(marking.is_right ? "learn.coach.it_is" : "learn.coach.you_said",
                          text::arg("given", marking.given), text::arg("right", marking.right)) +
                          "\n"});
  }
  std::ranges::copy(marking.feedback, std::back_inserter(spans));
  stack.notice(marking.is_right ? Icon::tick : Icon::cross,
               say(marking.is_right ? "learn.coach.right" : "learn.coach.wrong"), spans,
               feedback_type, marking.is_right ? Tone::good : Tone::duplicate);
}

}  // namespace

void submit_number(LessonPlayer& player, StepNotes& notes) {
  const std::optional<std::int64_t> number = course::parse_number_answer(notes.typed);
  notes.is_no_number = !number;
  notes.has_had_focus = number.has_value();
  if (number) player.answer(*number);
}

void add_question(Stack& stack, LessonPlayer& player, StepNotes& notes) {
  const bool is_number = player.step().prediction->asks_for_number();
  add_choices(stack, player);
  if (const std::optional<course::Marking> marking = player.walk().marking()) {
    stack.gap(0.2F);
    add_marking(stack, *marking, is_number);
  } else if (is_number) {
    add_number_field(stack, player, notes);
  }
}

}  // namespace acklab::gui
