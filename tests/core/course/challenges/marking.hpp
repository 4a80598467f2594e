#pragma once

#include <map>
#include <string>

#include "core/course/challenges/assessment.hpp"
#include "core/course/challenges/library.hpp"
#include "core/course/challenges/submission.hpp"

namespace acklab::course {

inline const Challenge& bundled_challenge(std::string_view wanted) {
  static std::map<std::string, Challenge> opened;
  const std::string name(wanted);
  if (!opened.contains(name)) opened.emplace(name, open_challenge(name));
  return opened.at(name);
}

inline Attempt attempt_in_text(const Challenge& challenge, const std::string& text) {
  return attempt_in(read_submission({"answer.toml", text}), challenge);
}

// Empty if it passed.
inline std::string first_reason(const Challenge& challenge, const Assessment& assessment) {
  const std::optional<std::size_t> unmet = assessment.first_unmet();
  return unmet ? breach_words(challenge, *unmet, assessment.findings[*unmet].breach)
               : assessment.refusal;
}

}  // namespace acklab::course
