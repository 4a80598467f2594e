#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/course/challenges/assessment.hpp"

// Marking a class: every file under some folders gets a row, whatever it is.
namespace acklab::course {

inline constexpr std::size_t most_files_graded = 20'000;

enum class Grade : std::uint8_t { passed, failed, unreadable, other_challenge, ignored };

inline constexpr auto grade_names = std::to_array<std::string_view>(
    {"passed", "failed", "unreadable", "other_challenge", "ignored"});

constexpr std::string_view name_of(Grade grade) {
  return grade_names.at(static_cast<std::size_t>(grade));
}

struct Marked {
  Attempt attempt;
  Assessment assessment;
};

struct GradedFile {
  std::string path;
  std::string student;  // empty if there is no telling
  std::string saved_at;
  Grade grade{};
  std::string reason;                            // why it did not pass
  std::shared_ptr<const Marked> marked;          // shared by equal answers; null if nothing was run
  std::vector<std::optional<bool>> predictions;  // none for one that was not answered
  std::string replaced_by;                       // the path of the same student's later answer

  bool is_answer() const { return grade == Grade::passed || grade == Grade::failed; }
  bool counts() const { return is_answer() && replaced_by.empty(); }
  std::size_t predictions_right() const;
  // Of its first unmet requirement. None if there is no run to show.
  std::optional<scenario::SourceText> counterexample(const Challenge& challenge) const;
};

struct GradingOptions {
  unsigned jobs = 1;
  std::vector<std::string> own_paths;  // the instructor's files and folders, wherever they lie
  // Told on the caller's thread how many different answers are marked, and of how many.
  std::function<void(std::size_t, std::size_t)> watch;
  std::function<bool()> is_cancelled;  // asked on any thread
};

// In the order of their paths. None if it was cancelled. Throws scenario::BadInput for a path that
// is not there, and for nothing that is in one.
std::optional<std::vector<GradedFile>> grade(const Challenge& challenge,
                                             const std::vector<std::string>& paths,
                                             const GradingOptions& options = {});

}  // namespace acklab::course
