#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/course/text.hpp"

// A question whose right answer is not written anywhere, but comes of running the scenario.
//
//   predict = "How much is charged?"        predict = "What becomes of order 2?"
//   number = "total"                        [[choice]]
//   explanation = "..."                     text = "It is lost"
//   [[guess]]                               when.lost = [2]
//   number = 300                            feedback = "..."
//   feedback = "That is what was ordered."
namespace acklab::course {

struct Choice {
  Text text;
  Text feedback;  // for someone who picks it; may be empty
  bool is_right = false;
};

// A wrong number that a usual belief leads to.
struct Guess {
  std::int64_t number = 0;
  Text feedback;
};

struct Picked {
  std::size_t choice = 0;  // a position in Prediction::choices

  friend bool operator==(Picked, Picked) = default;
};

using Answer = std::variant<Picked, std::int64_t>;

struct Marking {
  bool is_right = false;
  std::string given;           // the answer, in words
  std::string right;           // likewise
  std::vector<Span> feedback;  // on that very answer, and then the explanation; may be empty
};

struct Prediction {
  Text question;
  LaneRef lane;
  std::vector<Choice> choices;  // exactly one is right; empty if it asks for a number
  std::vector<Guess> guesses;
  Text explanation;  // whatever the answer; may be empty
  Answer right_answer;

  bool asks_for_number() const { return choices.empty(); }
  // An answer of the other kind, or a choice that there is not, is wrong.
  Marking mark(const Answer& answer) const;
  std::vector<const Text*> texts() const;
};

// Removes a prediction's keys from the table (predict, lane, number, guess, choice, explanation),
// and works out its answer. The caller refuses what is left. Throws scenario::BadInput.
Prediction take_prediction(scenario::Table& table, const Outcomes& outcomes, LaneRef usual_lane);
// For a table that holds nothing else.
Prediction read_prediction(scenario::Table table, const Outcomes& outcomes);

// A whole number as people type it: "800", " 1.150.000", "Rp 1,150,000", "-50".
std::optional<std::int64_t> parse_number_answer(std::string_view typed);

}  // namespace acklab::course
