#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/course/challenges/attempt.hpp"

// What a student hands in:
//
//   format = 1
//   challenge = "double-charge"
//   student = "18224001"
//   saved_at = "2026-03-02T09:15:00Z"         optional; of a student's files, the latest counts
//   script = "function handle(msg)\nend\n"    only where the challenge has a script
//
//   [settings]                                one that is left out is as in the starter
//   "gateway.idempotency_key" = "message-id"
//
//   [predictions]                             by position, from 1; any may be left out
//   1 = "300"                                 a number, as it was typed
//   2 = "B"                                   a choice, by its letter
namespace acklab::course {

inline constexpr std::size_t most_submission_bytes = std::size_t{256} * 1024;
inline constexpr std::size_t longest_student_id = 80;  // letters

struct Submission {
  std::string challenge;
  std::string student;
  std::string saved_at;
  scenario::Table settings;  // with whatever else the file holds
  std::optional<std::string> script;
  std::map<std::size_t, std::string> predictions;  // by position, from 0
};

// Throws scenario::BadInput.
Submission read_submission(const scenario::SourceText& source);
// Whose file that seems to be, for one that cannot be read. Empty if there is no telling.
std::string student_named_in(const scenario::SourceText& source);

// Trimmed, and on one line. None if nothing is left, or too much.
std::optional<std::string> tidy_student_id(std::string_view typed);
// Safe as the name of a file on any system, and never empty.
std::string file_stem_for(std::string_view student);

std::string submission_text(const Challenge& challenge, const Attempt& attempt,
                            std::string_view student, std::string_view saved_at,
                            const std::map<std::size_t, std::string>& predictions = {});

// Throws NotPermitted, or scenario::BadInput for a key that is no setting.
Attempt attempt_in(const Submission& submission, const Challenge& challenge);

// For each of the challenge's predictions: is it right? None if it was not answered.
std::vector<std::optional<bool>> mark_predictions(const Submission& submission,
                                                  const Challenge& challenge);

}  // namespace acklab::course
