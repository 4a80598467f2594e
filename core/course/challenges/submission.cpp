#include "core/course/challenges/submission.hpp"

#include <algorithm>
#include <array>

#include "core/course/reading.hpp"
#include "core/export/plain_text.hpp"
#include "core/scenario/editing/toml_text.hpp"
#include "core/scenario/saved_text.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::course {
namespace {

using scenario::Entry;
using scenario::toml_string;
using text::arg;

constexpr std::int64_t most_predictions = 1000;
constexpr std::size_t longest_file_stem = 48;  // letters, of up to four bytes

// Of a scenario, and so the likely tries at a side door.
bool is_scenario_table(std::string_view key) {
  constexpr auto tables =
      std::to_array<std::string_view>({"fault", "lane", "action", "message", "expect", "run",
                                       "order", "read", "workload.phase", "producer", "consumer"});
  return std::ranges::any_of(tables, [&](std::string_view table) {
    const bool has_settings = table == "producer" || table == "consumer";
    return scenario::same_name(key, table) || (!has_settings && scenario::key_under(table, key));
  });
}

std::map<std::size_t, std::string> read_answers(const scenario::Table& table) {
  std::map<std::size_t, std::string> answers;
  for (const Entry& entry : table.entries) {
    const std::int64_t position = scenario::parse_integer(entry.key).value_or(0);
    if (position < 1 || position > most_predictions) {
      refuse(entry.where, "challenges.submission.not_a_prediction", arg("key", entry.key));
    }
    answers[static_cast<std::size_t>(position - 1)] = entry.read(scenario::types::free_text()).text;
  }
  return answers;
}

// It keeps its lines, for an instructor to read.
std::string script_as_toml(std::string_view script) {
  const bool is_literal =
      script.find("'''") == std::string_view::npos && !script.ends_with('\'') &&
      std::ranges::all_of(script, [](unsigned char letter) {
        return letter == '\n' || letter == '\t' || (letter >= ' ' && letter != '\x7f');
      });
  return is_literal ? "'''\n" + std::string(script) + "'''" : toml_string(script);
}

template <typename... Fields>
[[noreturn]] void forbid(const scenario::Location& where, std::string_view key,
                         const Fields&... fields) {
  throw NotPermitted(remark(where, key, fields...));
}

// Repeating a locked setting's own value changes nothing.
void check_is_unchanged(const Entry& entry, const NamedSetting& named, const Challenge& challenge) {
  const scenario::Lane starter = load(challenge.starter).base;
  const scenario::SettingValue* now = starter.setting(named.key);
  if (now == nullptr || !is_same_value(*named.setting, now->value, scenario::join(entry.items))) {
    forbid(entry.where, "challenges.locked.setting", arg("key", named.key));
  }
}

std::optional<Answer> answer_to(const Prediction& prediction, std::string_view written) {
  if (prediction.asks_for_number()) {
    const std::optional<std::int64_t> number = parse_number_answer(written);
    return number ? std::optional<Answer>(*number) : std::nullopt;
  }
  const std::string letter = scenario::lower_case(written);
  if (letter.size() != 1 || letter[0] < 'a' || letter[0] > 'z') return std::nullopt;
  return Picked{static_cast<std::size_t>(letter[0] - 'a')};
}

}  // namespace

Submission read_submission(const scenario::SourceText& source) {
  if (source.text.size() > most_submission_bytes) {
    scenario::refuse({source.name}, "challenges.submission.too_large",
                     arg("limit", most_submission_bytes / 1024));
  }
  scenario::Table root = parse_course_document(source);
  if (root.entries.empty()) refuse(root.where, "challenges.submission.empty");
  if (root.find("challenge") == nullptr) refuse(root.where, "challenges.submission.not_one");
  Submission submission{.challenge = take_needed_word(root, "challenge")};
  const std::optional<std::string> student = tidy_student_id(take_needed_word(root, "student"));
  if (!student) {
    refuse(root.where, "challenges.submission.bad_student", arg("limit", longest_student_id));
  }
  submission.student = *student;
  submission.saved_at = scenario::trim(take_written(root, "saved_at").value_or(""));
  if (const auto script = take_written(root, "script")) {
    // So that it is marked once, whichever system saved it.
    submission.script = scenario::with_plain_lines(*script);
  }
  submission.predictions = read_answers(root.take_section("predictions"));
  submission.settings = root.take_section("settings");
  std::ranges::move(root.entries, std::back_inserter(submission.settings.entries));
  std::ranges::stable_sort(submission.settings.entries, {},
                           [](const Entry& entry) { return entry.where.line; });
  submission.settings.where = root.where;
  return submission;
}

std::string student_named_in(const scenario::SourceText& source) {
  for (const std::string& line :
       scenario::split(std::string_view(source.text).substr(0, most_submission_bytes), '\n')) {
    if (!scenario::lower_case(line).starts_with("student")) continue;
    try {
      scenario::Table alone = scenario::parse_document({source.name, line});
      return tidy_student_id(take_needed_word(alone, "student")).value_or("");
    } catch (const scenario::BadInput&) {
      break;
    }
  }
  return {};
}

std::optional<std::string> tidy_student_id(std::string_view typed) {
  std::u32string letters = exports::letters_of(typed);
  // What comes along when an id is pasted from a web page or a spreadsheet.
  std::ranges::replace(letters, U'\u00A0', U' ');
  std::erase_if(letters,
                [](char32_t letter) { return letter == U'\u200B' || letter == U'\uFEFF'; });
  std::string id = scenario::join(scenario::split(exports::utf8_of(letters), ' '), " ");
  if (id.empty() || exports::letters_of(id).size() > longest_student_id) return std::nullopt;
  return id;
}

std::string file_stem_for(std::string_view student) {
  std::u32string stem;
  for (const char32_t letter : exports::letters_of(student)) {
    const bool is_plain =
        (letter >= U'0' && letter <= U'9') || (letter >= U'a' && letter <= U'z') ||
        (letter >= U'A' && letter <= U'Z') || (letter >= U'\u00C0' && letter < U'\u2000') ||
        (letter >= U'\u3040' && letter < U'\uD7A4');
    if (is_plain) {
      stem += letter;
    } else if (!stem.empty() && !stem.ends_with(U'-')) {
      stem += U'-';
    }
  }
  stem.resize(std::min(stem.size(), longest_file_stem));
  if (stem.ends_with(U'-')) stem.pop_back();
  return stem.empty() ? "student" : exports::utf8_of(stem);
}

std::string submission_text(const Challenge& challenge, const Attempt& attempt,
                            std::string_view student, std::string_view saved_at,
                            const std::map<std::size_t, std::string>& predictions) {
  std::string file;
  const auto write = [&](const std::string& key, const std::string& value) {
    file += key + " = " + value + "\n";
  };
  write("format", std::to_string(course_format));
  write("challenge", toml_string(challenge.name));
  write("student", toml_string(student));
  if (!saved_at.empty()) write("saved_at", toml_string(saved_at));
  if (challenge.script) write("script", script_as_toml(attempt.script));
  if (!challenge.permits.empty()) file += "\n[settings]\n";
  for (std::size_t index = 0; index < challenge.permits.size(); ++index) {
    write(toml_string(challenge.permits[index].key), toml_string(attempt.values.at(index)));
  }
  if (!predictions.empty()) file += "\n[predictions]\n";
  for (const auto& [position, answer] : predictions) {
    write(std::to_string(position + 1), toml_string(answer));
  }
  return file;
}

Attempt attempt_in(const Submission& submission, const Challenge& challenge) {
  Attempt attempt = first_attempt(challenge);
  if (submission.script && challenge.script) {
    attempt.script = *submission.script;
  } else if (submission.script && !scenario::trim(*submission.script).empty()) {
    forbid(submission.settings.where, "challenges.locked.script");
  }
  std::map<std::string, std::uint32_t> lines;
  for (const Entry& entry : submission.settings.entries) {
    if (entry.shape == scenario::Shape::empty_table) continue;
    if (is_scenario_table(entry.key)) {
      forbid(entry.where, "challenges.locked.table",
             arg("table", entry.key.substr(0, entry.key.find('.'))));
    }
    const NamedSetting named = setting_named(entry, challenge.starter);
    if (const auto [first, is_new] = lines.try_emplace(named.key, entry.where.line); !is_new) {
      refuse(entry.where, "scenario.key.twice", arg("key", entry.key), arg("line", first->second));
    }
    const auto permit = std::ranges::find(challenge.permits, named.key, &Permit::key);
    if (permit == challenge.permits.end()) {
      check_is_unchanged(entry, named, challenge);
      continue;
    }
    const std::string written = entry.text_for(permit->setting->type);
    const std::optional<std::string> value = permit->accept(written);
    if (!value)
      throw NotPermitted(entry.where.text() + ": " + not_permitted_words(*permit, written));
    attempt.values[static_cast<std::size_t>(permit - challenge.permits.begin())] = *value;
  }
  return attempt;
}

std::vector<std::optional<bool>> mark_predictions(const Submission& submission,
                                                  const Challenge& challenge) {
  std::vector<std::optional<bool>> marks(challenge.predictions.size());
  for (const auto& [position, written] : submission.predictions) {
    if (position >= marks.size() || written.empty()) continue;
    const Prediction& prediction = challenge.predictions[position];
    marks[position] = answer_to(prediction, written) == prediction.right_answer;
  }
  return marks;
}

}  // namespace acklab::course
