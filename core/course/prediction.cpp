#include "core/course/prediction.hpp"

#include <algorithm>
#include <utility>

#include "core/analysis/fields/expectations.hpp"
#include "core/course/reading.hpp"
#include "core/scenario/reading/expectation_reader.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::course {
namespace {

constexpr std::size_t most_choices = 6;

Text take_filled(scenario::Table& table, std::string_view key, const Outcomes& outcomes,
                 LaneRef lane) {
  Text written = take_text(table, key);
  written.fill(outcomes, lane);
  return written;
}

Choice read_choice(scenario::Table table, const Outcomes& outcomes, LaneRef lane) {
  Choice choice{take_needed_text(table, "text"), take_filled(table, "feedback", outcomes, lane)};
  choice.text.fill(outcomes, lane);
  const scenario::Table when = table.take_section("when");
  table.allow_only({"text", "feedback", "when.FIELD"});
  if (when.entries.empty()) scenario::refuse(table.where, "lessons.error.no_condition");
  const auto conditions = scenario::read_expectations(when, outcomes.settings(lane).scenario);
  choice.is_right = analysis::unmet_expectations(conditions, outcomes.run(lane).report).empty();
  return choice;
}

Picked only_right_choice(const std::vector<Choice>& choices, const scenario::Location& where) {
  if (choices.size() < 2 || choices.size() > most_choices)
    scenario::refuse(where, "lessons.error.choice_count", text::arg("limit", most_choices));
  std::vector<std::string> right;
  for (std::size_t index = 0; index < choices.size(); ++index) {
    if (choices[index].is_right) right.push_back(std::to_string(index + 1));
  }
  if (right.empty()) scenario::refuse(where, "lessons.error.no_right_choice");
  if (right.size() > 1) {
    scenario::refuse(where, "lessons.error.many_right_choices",
                     text::arg("choices", scenario::join(right)));
  }
  return {
      static_cast<std::size_t>(std::ranges::find_if(choices, &Choice::is_right) - choices.begin())};
}

std::int64_t number_asked_for(const scenario::Entry& entry, const Outcomes& outcomes,
                              LaneRef lane) {
  const std::string path = entry.text_for(scenario::types::free_text());
  if (scenario::parse_real(path)) scenario::refuse(entry.where, "lessons.error.written_answer");
  const Figure figure =
      figure_at(path, outcomes.settings(lane), outcomes.run(lane).report, entry.where);
  const auto* number = std::get_if<std::int64_t>(&figure);
  if (number == nullptr)
    scenario::refuse(entry.where, "lessons.error.not_whole", text::arg("figure", path));
  return *number;
}

Guess read_guess(scenario::Table table, std::int64_t right, const Outcomes& outcomes,
                 LaneRef lane) {
  Guess guess{.feedback = take_needed_text(table, "feedback")};
  guess.feedback.fill(outcomes, lane);
  table.allow_only({"number", "feedback"});
  const auto number =
      table.number("number", scenario::types::number(-scenario::int64_max, scenario::int64_max));
  if (!number) scenario::refuse(table.where, "lessons.error.lacks", text::arg("key", "number"));
  if (*number == right) scenario::refuse(table.where, "lessons.error.guess_is_right");
  guess.number = *number;
  return guess;
}

}  // namespace

Marking Prediction::mark(const Answer& answer) const {
  const auto choice_of = [this](const Answer& one) -> const Choice* {
    const auto* picked = std::get_if<Picked>(&one);
    return picked != nullptr && picked->choice < choices.size() ? &choices[picked->choice]
                                                                : nullptr;
  };
  const auto words = [&](const Answer& one) {
    if (const auto* number = std::get_if<std::int64_t>(&one)) return figure_words(*number);
    return choice_of(one) == nullptr ? std::string() : choice_of(one)->text.plain();
  };
  Marking marking{answer == right_answer, words(answer), words(right_answer)};
  const auto add = [&](const Text& said) {
    if (said.empty()) return;
    if (!marking.feedback.empty()) marking.feedback.push_back({Style::plain, "\n"});
    for (Span& span : said.spans()) marking.feedback.push_back(std::move(span));
  };
  if (const Choice* choice = choice_of(answer)) add(choice->feedback);
  for (const Guess& guess : guesses) {
    if (answer == Answer(guess.number)) add(guess.feedback);
  }
  add(explanation);
  return marking;
}

std::vector<const Text*> Prediction::texts() const {
  std::vector<const Text*> all{&question, &explanation};
  for (const Choice& choice : choices) all.insert(all.end(), {&choice.text, &choice.feedback});
  for (const Guess& guess : guesses) all.push_back(&guess.feedback);
  return all;
}

Prediction take_prediction(scenario::Table& table, const Outcomes& outcomes, LaneRef usual_lane) {
  Prediction prediction{take_needed_text(table, "predict"), usual_lane};
  LaneRef& lane = prediction.lane;
  if (const auto name = take_entry(table, "lane"))
    lane = outcomes.lane_named(name->text_for(scenario::types::free_text()), name->where);
  prediction.question.fill(outcomes, lane);
  prediction.explanation = take_filled(table, "explanation", outcomes, lane);

  const auto number = take_entry(table, "number");
  std::vector<scenario::Table> choices = table.take_tables("choice");
  std::vector<scenario::Table> guesses = table.take_tables("guess");
  if (number.has_value() != choices.empty() || (!number && !guesses.empty()))
    scenario::refuse(table.where, "lessons.error.number_or_choices");
  if (number) {
    const std::int64_t right = number_asked_for(*number, outcomes, lane);
    prediction.right_answer = right;
    for (scenario::Table& guess : guesses)
      prediction.guesses.push_back(read_guess(std::move(guess), right, outcomes, lane));
  } else {
    for (scenario::Table& choice : choices)
      prediction.choices.push_back(read_choice(std::move(choice), outcomes, lane));
    prediction.right_answer = only_right_choice(prediction.choices, table.where);
  }
  return prediction;
}

Prediction read_prediction(scenario::Table table, const Outcomes& outcomes) {
  Prediction prediction = take_prediction(table, outcomes, outcomes.usual_lane());
  table.allow_only({"predict", "lane", "number", "guess", "choice", "explanation"});
  return prediction;
}

std::optional<std::int64_t> parse_number_answer(std::string_view typed) {
  std::string_view rest = scenario::trim(typed);
  if (scenario::lower_case(rest.substr(0, 2)) == "rp") {
    rest.remove_prefix(rest.substr(2).starts_with('.') ? 3 : 2);
    rest = scenario::trim(rest);
  }
  std::string digits;
  if (rest.starts_with('-')) {
    digits = "-";
    rest.remove_prefix(1);
  }
  // A mark counts only between groups of three, so "2.5" is not taken for 25.
  const std::size_t first_mark = rest.find_first_of(".,_ ");
  const bool is_grouped = first_mark != std::string_view::npos;
  if (is_grouped && (first_mark == 0 || first_mark > 3 || (rest.size() - first_mark) % 4 != 0))
    return std::nullopt;
  for (std::size_t at = 0; at < rest.size(); ++at) {
    if (is_grouped && at % 4 == first_mark) {
      if (rest[at] != rest[first_mark]) return std::nullopt;
    } else if (rest[at] >= '0' && rest[at] <= '9') {
      digits += rest[at];
    } else {
      return std::nullopt;
    }
  }
  return scenario::parse_integer(digits);
}

}  // namespace acklab::course
