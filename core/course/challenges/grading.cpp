#include "core/course/challenges/grading.hpp"

#include <algorithm>
#include <filesystem>
#include <map>
#include <tuple>

#include "core/analysis/parallel.hpp"
#include "core/course/challenges/handed_files.hpp"
#include "core/course/challenges/submission.hpp"
#include "core/scenario/library.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::course {
namespace {

using text::arg;
using text::say;

// The row has the path already: "a/b.toml:3: cause" becomes "line 3: cause".
std::string without_path(std::string_view message, const std::string& path) {
  if (!message.starts_with(path + ":")) return std::string(message);
  message.remove_prefix(path.size() + 1);
  if (message.starts_with(' ')) return std::string(message.substr(1));
  return say("challenges.grade.line", arg("rest", message));
}

// Fills in all that takes no run. Returns the attempt, if there is one to mark.
std::optional<Attempt> read_handed(const Challenge& challenge, GradedFile& file) {
  scenario::SourceText source;
  try {
    source = scenario::read_source(file.path);
    const Submission submission = read_submission(source);
    file.student = submission.student;
    file.saved_at = submission.saved_at;
    if (!scenario::same_name(submission.challenge, challenge.name)) {
      file.grade = Grade::other_challenge;
      file.reason = say("challenges.submission.other_challenge", arg("name", submission.challenge),
                        arg("wanted", challenge.name));
      return std::nullopt;
    }
    file.predictions = mark_predictions(submission, challenge);
    return attempt_in(submission, challenge);
  } catch (const NotPermitted& error) {
    file.grade = Grade::failed;
    file.reason = without_path(error.what(), file.path);
  } catch (const scenario::BadInput& error) {
    file.grade = Grade::unreadable;
    file.reason = without_path(error.what(), file.path);
    if (file.student.empty()) file.student = student_named_in(source);
  }
  return std::nullopt;
}

std::string failure_words(const Challenge& challenge, const Assessment& assessment) {
  const std::optional<std::size_t> unmet = assessment.first_unmet();
  if (!unmet) return assessment.refusal;
  return say("challenges.counterexample.description",
             arg("requirement", challenge.requirements[*unmet].words()),
             arg("reason", breach_words(challenge, *unmet, assessment.findings[*unmet].breach)));
}

// 2 for "answer (2).toml", as a browser names a later download.
std::int64_t copy_number(const std::string& path) {
  const std::string name = std::filesystem::path(path).filename().string();
  const std::size_t open = name.rfind('(');
  if (open == std::string::npos) return 0;
  return scenario::parse_integer(name.substr(open + 1, name.find(')', open) - open - 1))
      .value_or(0);
}

void note_replacements(std::vector<GradedFile>& files) {
  const auto lateness = [](const GradedFile* file) {
    return std::tuple(file->saved_at, copy_number(file->path), file->path);
  };
  std::map<std::string, std::vector<GradedFile*>> by_student;
  for (GradedFile& file : files) {
    if (file.is_answer()) by_student[scenario::lower_case(file.student)].push_back(&file);
  }
  for (const auto& [student, answers] : by_student) {
    const GradedFile* latest = std::ranges::max(answers, {}, lateness);
    for (GradedFile* answer : answers) {
      if (answer != latest) answer->replaced_by = latest->path;
    }
  }
}

}  // namespace

std::size_t GradedFile::predictions_right() const {
  return static_cast<std::size_t>(std::ranges::count(predictions, std::optional(true)));
}

std::optional<scenario::SourceText> GradedFile::counterexample(const Challenge& challenge) const {
  const std::optional<std::size_t> unmet = marked ? marked->assessment.first_unmet() : std::nullopt;
  if (!unmet || !marked->assessment.findings[*unmet].breach.report) return std::nullopt;
  return course::counterexample(challenge, marked->attempt, *unmet,
                                marked->assessment.findings[*unmet].breach);
}

std::optional<std::vector<GradedFile>> grade(const Challenge& challenge,
                                             const std::vector<std::string>& paths,
                                             const GradingOptions& options) {
  std::vector<GradedFile> files;
  std::map<Attempt, std::vector<std::size_t>> positions;
  for (const HandedFile& handed : handed_files(paths, options.own_paths)) {
    GradedFile& file = files.emplace_back(GradedFile{.path = handed.path,
                                                     .grade = handed.grade.value_or(Grade::failed),
                                                     .reason = handed.reason});
    if (handed.grade) continue;
    if (const auto attempt = read_handed(challenge, file)) {
      positions[*attempt].push_back(files.size() - 1);
    }
  }
  const std::vector<std::pair<Attempt, std::vector<std::size_t>>> answers(positions.begin(),
                                                                          positions.end());
  const analysis::Watcher goes_on = [&](float) {
    return !options.is_cancelled || !options.is_cancelled();
  };
  const auto mark = [&](std::size_t index, unsigned) {
    const Attempt& attempt = answers[index].first;
    try {
      return std::make_shared<const Marked>(Marked{attempt, assess(challenge, attempt, goes_on)});
    } catch (const std::exception& error) {
      // Even a fault of the simulator's own must not cost the rest of the class its marks.
      const Assessment failed{std::vector<Finding>(challenge.requirements.size()), error.what()};
      return std::make_shared<const Marked>(Marked{attempt, failed});
    }
  };
  const auto take = [&](std::size_t index, const std::shared_ptr<const Marked>& marked) {
    const std::string reason = failure_words(challenge, marked->assessment);
    for (const std::size_t position : answers[index].second) {
      files[position].grade = marked->assessment.has_passed() ? Grade::passed : Grade::failed;
      files[position].reason = reason;
      files[position].marked = marked;
    }
    if (options.watch) options.watch(index + 1, answers.size());
    return !marked->assessment.is_cancelled;
  };
  if (!analysis::run_jobs(answers.size(), options.jobs, mark, take)) return std::nullopt;
  note_replacements(files);
  return files;
}

}  // namespace acklab::course
