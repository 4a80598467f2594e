#pragma once

#include <compare>
#include <optional>
#include <string>
#include <vector>

#include "core/course/challenges/challenge.hpp"

// An answer to a challenge. It holds only what may be changed, and is always marked on the
// challenge's own scenarios, so nothing else that a student does can reach a run.
namespace acklab::course {

struct Attempt {
  std::vector<std::string> values;  // one for each permit
  std::string script;

  friend auto operator<=>(const Attempt&, const Attempt&) = default;
};

// A change to what is locked, or a value that is not permitted.
class NotPermitted : public scenario::BadInput {
 public:
  using scenario::BadInput::BadInput;
};

// "consumer.count may be 1 to 3, and not 9."
std::string not_permitted_words(const Permit& permit, std::string_view value);

Attempt first_attempt(const Challenge& challenge);  // the starter's own

// The starter or a case, with the attempt written in. Throws scenario::BadInput.
scenario::SourceText with_attempt(scenario::SourceText source, const Challenge& challenge,
                                  const Attempt& attempt);
// With one lane, so that no view shows the usual three in place of the student's own run.
scenario::SourceText as_shown(scenario::SourceText source, std::string_view title,
                              std::string_view description);
// The starter to open in the window, under the challenge's title.
scenario::SourceText starter_with(const Challenge& challenge, const Attempt& attempt);

struct Reading {
  Attempt attempt;                      // with the starter's value for one that is not permitted
  std::optional<std::string> trespass;  // the first thing that should not have been changed
  bool is_starter = false;  // and not a counterexample, or with faults of the student's own
};

// What a student has made of the starter, or of a counterexample, in that lane of its text. Faults
// of their own are no trespass: they are for trying things, and are left out of the marking.
Reading read_attempt(const Challenge& challenge, const scenario::SourceText& source,
                     const scenario::Lane& lane);

}  // namespace acklab::course
