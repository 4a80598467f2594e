#include "core/course/progress.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <functional>
#include <system_error>

#include "core/scenario/input.hpp"

namespace acklab::course {
namespace {

constexpr std::uint32_t progress_application_id = 0x41634B50;  // "AcKP"
constexpr std::uint32_t progress_format = 1;

constexpr const char* progress_schema = R"(
CREATE TABLE IF NOT EXISTS lessons (
  name TEXT PRIMARY KEY, step INTEGER NOT NULL, finished INTEGER NOT NULL) STRICT;
CREATE TABLE IF NOT EXISTS predictions (
  lesson TEXT NOT NULL, step INTEGER NOT NULL, was_right INTEGER NOT NULL,
  PRIMARY KEY (lesson, step)) STRICT;
CREATE TABLE IF NOT EXISTS challenges (name TEXT PRIMARY KEY) STRICT;
CREATE TABLE IF NOT EXISTS student (one INTEGER PRIMARY KEY CHECK (one = 1), id TEXT NOT NULL) STRICT;
)";

// Does the work, and puts a failure of SQLite's in words that name the file.
template <typename Work>
auto with_progress_file(const std::string& name, const Work& work) {
  try {
    return work();
  } catch (const store::SqlError& error) {
    scenario::refuse({name}, "lessons.progress.unusable", text::arg("cause", error.what()));
  }
}

void in_one_commit(const store::Connection& database, const std::function<void()>& work) {
  database.execute("BEGIN IMMEDIATE");
  try {
    work();
    database.execute("COMMIT");
  } catch (const store::SqlError&) {
    database.execute("SAVEPOINT undo; ROLLBACK");  // SQLite may have rolled back by itself
    throw;
  }
}

// From the header's bytes, since SQLite may write to a file merely because it was opened.
void check_is_progress(const std::filesystem::path& path) {
  constexpr std::string_view magic = "SQLite format 3";
  constexpr std::size_t format_at = 60;
  constexpr std::size_t application_id_at = 68;
  std::array<char, 100> header{};
  std::ifstream(path, std::ios::binary).read(header.data(), header.size());
  const auto number_at = [&](std::size_t start) {
    std::uint32_t number = 0;
    for (std::size_t at = start; at < start + 4; ++at)
      number = number << 8U | static_cast<unsigned char>(header.at(at));
    return number;
  };
  const scenario::Location where{path.string()};
  if (std::string_view(header.data(), magic.size()) != magic)
    scenario::refuse(where, "lessons.progress.damaged");
  if (number_at(application_id_at) != progress_application_id)
    scenario::refuse(where, "lessons.progress.foreign");
  if (number_at(format_at) > progress_format) {
    scenario::refuse(where, "scenario.file.newer_format", text::arg("format", number_at(format_at)),
                     text::arg("known", progress_format));
  }
}

store::Connection open_progress(const std::filesystem::path& path) {
  std::error_code error;
  if (!std::filesystem::exists(path, error)) {
    if (path.has_parent_path()) std::filesystem::create_directories(path.parent_path(), error);
    if (!error && !std::ofstream(path, std::ios::app)) error.assign(errno, std::generic_category());
  }
  const bool is_empty = !error && std::filesystem::file_size(path, error) == 0;
  if (error) throw store::SqlError(error.message());
  if (!is_empty) check_is_progress(path);

  store::Connection database(path.string(), store::Access::write);
  database.execute("PRAGMA busy_timeout = 3000");  // for another window's commit
  // Asked of SQLite, which first undoes a first commit that was cut short.
  if (database.prepare("PRAGMA application_id").query().at(0) == 0) {
    in_one_commit(database, [&] {
      database.execute(progress_schema);
      database.execute(("PRAGMA application_id = " + std::to_string(progress_application_id) +
                        "; PRAGMA user_version = " + std::to_string(progress_format))
                           .c_str());
    });
  }
  if (database.prepare("SELECT quick_check = 'ok' FROM pragma_quick_check").query().at(0) != 1)
    scenario::refuse({path.string()}, "lessons.progress.damaged");
  return database;
}

std::string text_at(const store::Statement& row, int column) {
  return store::text_of(store::cell_from(row.cell(column)));
}

std::size_t count_at(const store::Statement& row, int column) {
  const store::Value value = row.cell(column);
  const auto* number = std::get_if<std::int64_t>(&value);
  return number == nullptr || *number < 0 ? 0 : static_cast<std::size_t>(*number);
}

}  // namespace

std::size_t LessonProgress::predictions_right() const {
  return static_cast<std::size_t>(
      std::ranges::count_if(predictions, [](const auto& one) { return one.second; }));
}

std::filesystem::path Progress::usual_path() {
  const auto folder_in = [](const char* variable) {
    const char* value = std::getenv(variable);
    return std::filesystem::path(value == nullptr ? "" : value);
  };
  // The XDG specification has a relative path ignored.
  std::filesystem::path data = folder_in("XDG_DATA_HOME");
  if (!data.is_absolute()) {
    if (folder_in("HOME").empty()) scenario::refuse({"HOME"}, "lessons.progress.no_home");
    data = folder_in("HOME") / ".local" / "share";
  }
  return data / "acklab" / "progress.db";
}

Progress::Progress(const std::filesystem::path& path)
    : name_(path.string()),
      database_(with_progress_file(name_, [&] { return open_progress(path); })) {
  // A table that is missing is found now, and not in the middle of a lesson.
  lessons();
  challenges_passed();
  student_id();
}

std::map<std::string, LessonProgress, std::less<>> Progress::lessons() const {
  return with_progress_file(name_, [&] {
    std::map<std::string, LessonProgress, std::less<>> all;
    store::Statement row = database_.prepare("SELECT name, step, finished FROM lessons");
    while (row.step()) all[text_at(row, 0)] = {count_at(row, 1), count_at(row, 2) != 0};
    row = database_.prepare("SELECT lesson, step, was_right FROM predictions");
    while (row.step()) all[text_at(row, 0)].predictions[count_at(row, 1)] = count_at(row, 2) != 0;
    return all;
  });
}

LessonProgress Progress::lesson(std::string_view name) const {
  const auto all = lessons();
  const auto found = all.find(name);
  return found == all.end() ? LessonProgress{} : found->second;
}

std::set<std::string, std::less<>> Progress::challenges_passed() const {
  return with_progress_file(name_, [&] {
    std::set<std::string, std::less<>> names;
    store::Statement row = database_.prepare("SELECT name FROM challenges");
    while (row.step()) names.insert(text_at(row, 0));
    return names;
  });
}

std::string Progress::student_id() const {
  return with_progress_file(name_, [&] {
    store::Statement row = database_.prepare("SELECT id FROM student");
    return row.step() ? text_at(row, 0) : std::string();
  });
}

void Progress::record(std::string_view lesson, const LessonProgress& progress) {
  const auto number = [](auto value) { return static_cast<std::int64_t>(value); };
  const auto write = [&] {
    database_
        .prepare(
            "INSERT INTO lessons VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET "
            "step = max(step, excluded.step), finished = max(finished, excluded.finished)")
        .run({lesson, number(progress.step), number(progress.is_finished)});
    store::Statement add = database_.prepare("INSERT OR IGNORE INTO predictions VALUES (?, ?, ?)");
    for (const auto& [step, was_right] : progress.predictions)
      add.run({lesson, number(step), number(was_right)});
  };
  with_progress_file(name_, [&] { in_one_commit(database_, write); });
}

void Progress::forget(std::string_view lesson) {
  const auto write = [&] {
    database_.prepare("DELETE FROM lessons WHERE name = ?").run({lesson});
    database_.prepare("DELETE FROM predictions WHERE lesson = ?").run({lesson});
  };
  with_progress_file(name_, [&] { in_one_commit(database_, write); });
}

void Progress::record_pass(std::string_view challenge) {
  with_progress_file(name_, [&] {
    database_.prepare("INSERT OR IGNORE INTO challenges VALUES (?)").run({challenge});
  });
}

void Progress::set_student_id(std::string_view id) {
  with_progress_file(name_,
                     [&] { database_.prepare("REPLACE INTO student VALUES (1, ?)").run({id}); });
}

}  // namespace acklab::course
