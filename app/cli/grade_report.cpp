#include "app/cli/grade_report.hpp"

#include <algorithm>

#include "app/cli/json_line.hpp"
#include "app/cli/test_case.hpp"
#include "app/cli/text_table.hpp"
#include "core/export/plain_text.hpp"
#include "core/export/trace_table.hpp"
#include "core/scenario/editing/outline.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::cli {
namespace {

using course::Fulfilment;
using course::Grade;
using course::GradedFile;
using text::arg;
using text::say;

// A reason may quote a student's script or value, of any length.
constexpr std::size_t longest_graded_text = 600;

std::string one_clean_line(std::string_view words) {
  return clipped(exports::utf8_of(exports::letters_of(words)), longest_graded_text);
}

std::string replacement_words(const GradedFile& file) {
  return say("challenges.grade.replaced", arg("path", file.replaced_by));
}

std::size_t predictions_answered(const GradedFile& file) {
  return static_cast<std::size_t>(
      std::ranges::count_if(file.predictions, [](const auto& mark) { return mark.has_value(); }));
}

std::vector<std::string> unmet_words(const course::Challenge& challenge, const GradedFile& file) {
  std::vector<std::string> words;
  for (std::size_t index = 0; file.marked && index < challenge.requirements.size(); ++index) {
    if (file.marked->assessment.findings[index].standing == Fulfilment::unmet) {
      words.push_back(challenge.requirements[index].words());
    }
  }
  return words;
}

struct GradeCounts {
  std::size_t passed = 0;
  std::size_t failed = 0;
  std::size_t replaced = 0;
  std::size_t unreadable = 0;
  std::size_t other_challenge = 0;
  std::size_t ignored = 0;

  explicit GradeCounts(const std::vector<GradedFile>& files) {
    const std::array by_grade{&passed, &failed, &unreadable, &other_challenge, &ignored};
    for (const GradedFile& file : files) {
      ++*(file.replaced_by.empty() ? by_grade.at(static_cast<std::size_t>(file.grade)) : &replaced);
    }
  }
};

Json text_or_null(const std::string& words) {
  return words.empty() ? Json() : Json(words);
}

Json requirements_json(const course::Challenge& challenge, const GradedFile& file) {
  Json list = Json::array();
  for (std::size_t index = 0; file.marked && index < challenge.requirements.size(); ++index) {
    const course::Finding& finding = file.marked->assessment.findings[index];
    const bool is_unmet = finding.standing == Fulfilment::unmet;
    list.push_back(
        {{"text", challenge.requirements[index].words()},
         {"met", finding.standing == Fulfilment::unjudged ? Json() : Json(!is_unmet)},
         {"case", is_unmet ? Json(challenge.cases[finding.breach.in_case].name) : Json()},
         {"hidden", challenge.requirements[index].is_hidden ||
                        (is_unmet && challenge.cases[finding.breach.in_case].is_hidden)}});
  }
  return list;
}

Outcome junit_outcome(const GradedFile& file) {
  if (file.grade == Grade::ignored || !file.replaced_by.empty()) return Outcome::skipped;
  if (!file.is_answer()) return Outcome::bad_input;
  return file.grade == Grade::passed ? Outcome::passed : Outcome::failed;
}

}  // namespace

std::string GradeReport::text() const {
  std::size_t widest = 0;
  const auto verdict = [](std::string_view grade) {
    return say("challenges.grade.verdict." + std::string(grade));
  };
  for (const GradedFile& file : files)
    widest = std::max(widest, verdict(name_of(file.grade)).size());
  std::string out;
  const auto add = [&](std::string margin, const std::string& words) {
    margin.resize(widest + 2, ' ');
    if (!words.empty()) out += margin + one_clean_line(words) + '\n';
  };
  for (std::size_t index = 0; index < files.size(); ++index) {
    const GradedFile& file = files[index];
    std::string heading = file.student.empty() ? file.path : file.student + "  " + file.path;
    if (predictions_answered(file) > 0) {
      heading += "  " + say("challenges.grade.predictions", arg("right", file.predictions_right()),
                            arg("count", file.predictions.size()));
    }
    add(verdict(name_of(file.grade)), heading);
    add({}, file.reason);
    if (!file.replaced_by.empty()) add({}, replacement_words(file));
    if (!counterexamples[index].empty()) {
      add({}, say("challenges.grade.counterexample", arg("path", counterexamples[index])));
    }
  }
  const GradeCounts counts(files);
  return out + '\n' +
         say("challenges.grade.summary", arg("passed", counts.passed), arg("failed", counts.failed),
             arg("replaced", counts.replaced), arg("unreadable", counts.unreadable),
             arg("other", counts.other_challenge), arg("ignored", counts.ignored)) +
         '\n';
}

std::string GradeReport::csv() const {
  // Without the mark, Excel misreads every name that is not ASCII.
  std::string out = std::string(scenario::byte_order_mark) +
                    "student,verdict,counts,reason,unmet,predictions_right,predictions_answered,"
                    "predictions_asked,counterexample,saved_at,file\n";
  for (std::size_t index = 0; index < files.size(); ++index) {
    const GradedFile& file = files[index];
    const auto figure = [&](std::size_t count) {
      return file.is_answer() ? std::to_string(count) : std::string();
    };
    std::vector<std::string> cells{
        file.student,
        std::string(name_of(file.grade)),
        file.counts() ? "yes" : "no",
        file.replaced_by.empty()
            ? file.reason
            : std::string(scenario::trim(replacement_words(file) + " " + file.reason)),
        scenario::join(unmet_words(*challenge, file), "; "),
        figure(file.predictions_right()),
        figure(predictions_answered(file)),
        figure(challenge->predictions.size()),
        counterexamples[index],
        file.saved_at,
        file.path};
    for (std::string& cell : cells) cell = exports::csv_text(one_clean_line(cell));
    for (const std::string& cell : cells) out += cell + (&cell == &cells.back() ? '\n' : ',');
  }
  return out;
}

std::string GradeReport::junit() const {
  std::vector<TestCase> cases;
  for (std::size_t index = 0; index < files.size(); ++index) {
    const GradedFile& file = files[index];
    TestCase& test = cases.emplace_back(TestCase{
        challenge->name, file.student.empty() ? file.path : file.student + " (" + file.path + ")",
        junit_outcome(file)});
    if (!file.replaced_by.empty()) test.messages.push_back(replacement_words(file));
    if (file.grade != Grade::passed) test.messages.push_back(one_clean_line(file.reason));
    if (!counterexamples[index].empty()) {
      test.messages.push_back(
          say("challenges.grade.counterexample", arg("path", counterexamples[index])));
    }
  }
  return junit_xml(cases);
}

std::string GradeReport::json() const {
  Json list = Json::array();
  for (std::size_t index = 0; index < files.size(); ++index) {
    const GradedFile& file = files[index];
    Json predictions = Json::array();
    for (const std::optional<bool>& mark : file.predictions) {
      predictions.push_back(mark ? Json(*mark) : Json());
    }
    list.push_back({{"file", file.path},
                    {"student", text_or_null(file.student)},
                    {"saved_at", text_or_null(file.saved_at)},
                    {"verdict", name_of(file.grade)},
                    {"counts", file.counts()},
                    {"replaced_by", text_or_null(file.replaced_by)},
                    {"reason", text_or_null(one_clean_line(file.reason))},
                    {"requirements", requirements_json(*challenge, file)},
                    {"predictions", predictions},
                    {"counterexample", text_or_null(counterexamples[index])}});
  }
  const GradeCounts counts(files);
  return line_of({{"challenge", challenge->name},
                  {"passed", counts.passed},
                  {"failed", counts.failed},
                  {"replaced", counts.replaced},
                  {"unreadable", counts.unreadable},
                  {"other_challenge", counts.other_challenge},
                  {"ignored", counts.ignored},
                  {"files", list}});
}

}  // namespace acklab::cli
