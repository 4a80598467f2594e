#include <algorithm>
#include <functional>
#include <memory>
#include <ostream>

#include "app/cli/commands.hpp"
#include "app/cli/json_line.hpp"
#include "app/cli/text_table.hpp"
#include "core/analysis/parallel.hpp"
#include "core/course/challenges/library.hpp"
#include "core/course/lessons/course.hpp"
#include "core/course/lessons/play_through.hpp"

namespace acklab::cli {
namespace {

// A lesson or a challenge, and what is amiss in it.
struct CourseItem {
  std::string name;
  std::string title;
  std::string part;
  std::string file;
  std::vector<std::string> problems;
};

struct CourseCheck {
  std::vector<CourseItem> lessons;
  std::vector<CourseItem> challenges;
  std::vector<std::string> unreadable;  // files and folders that are in neither list

  std::vector<std::string> all_problems() const {
    std::vector<std::string> all = unreadable;
    for (const auto* items : {&lessons, &challenges}) {
      for (const CourseItem& item : *items)
        all.insert(all.end(), item.problems.begin(), item.problems.end());
    }
    return all;
  }
};

template <typename Check>
std::vector<CourseItem> check_each(std::size_t count, const Check& check) {
  std::vector<CourseItem> items;
  analysis::run_jobs(
      count, analysis::all_cores(), [&](std::size_t index, unsigned) { return check(index); },
      [&](std::size_t, CourseItem item) {
        items.push_back(std::move(item));
        return true;
      });
  return items;
}

CourseItem checked_lesson(const course::Course& all, const course::LessonEntry& entry) {
  CourseItem item{entry.name, entry.title.plain(), entry.part.plain(), entry.source.name};
  try {
    course::play_through(std::make_shared<const course::Lesson>(all.open(entry)));
  } catch (const scenario::BadInput& error) {
    item.problems.emplace_back(error.what());
  }
  return item;
}

CourseItem checked_challenge(const course::ChallengeEntry& entry) {
  CourseItem item{.name = entry.name, .title = entry.title.plain(), .file = entry.source.name};
  try {
    item.problems = check_challenge(course::read_challenge(entry.source));
  } catch (const scenario::BadInput& error) {
    item.problems.emplace_back(error.what());
  }
  return item;
}

// Those of the folders or, with none, the bundled ones.
std::vector<course::ChallengeEntry> challenges_to_check(const std::vector<std::string>& folders) {
  std::vector<course::ChallengeEntry> entries = course::list_challenges(folders);
  if (!folders.empty()) std::erase_if(entries, std::mem_fn(&course::ChallengeEntry::is_bundled));
  return entries;
}

bool holds_nothing(const std::string& folder) {
  const course::Course own({folder}, course::Bundled::left_out);
  return own.lessons().empty() && own.problems().empty() && challenges_to_check({folder}).empty();
}

CourseCheck check_course(const std::vector<std::string>& folders) {
  const course::Course all(folders,
                           folders.empty() ? course::Bundled::included : course::Bundled::left_out);
  CourseCheck check{.unreadable = all.problems()};
  for (const std::string& folder : folders) {
    if (holds_nothing(folder)) {
      check.unreadable.push_back(scenario::remark({folder}, "lessons.check.nothing"));
    }
  }
  check.lessons = check_each(all.lessons().size(), [&](std::size_t index) {
    return checked_lesson(all, all.lessons()[index]);
  });

  std::vector<course::ChallengeEntry> listed;
  for (course::ChallengeEntry& entry : challenges_to_check(folders)) {
    if (entry.problem.empty()) {
      listed.push_back(std::move(entry));
    } else {
      check.unreadable.push_back(entry.problem);
    }
  }
  check.challenges = check_each(
      listed.size(), [&](std::size_t index) { return checked_challenge(listed[index]); });
  return check;
}

Json course_json(const CourseCheck& check) {
  const auto list = [](const std::vector<CourseItem>& items) {
    Json array = Json::array();
    for (const CourseItem& item : items) {
      Json& object = array.emplace_back(Json{{"name", item.name}, {"title", item.title}});
      if (!item.part.empty()) object["part"] = item.part;
      object["file"] = item.file;
      object["problems"] = item.problems;
    }
    return array;
  };
  return {{"lessons", list(check.lessons)},
          {"challenges", list(check.challenges)},
          {"problems", check.all_problems()}};
}

std::string course_text(const CourseCheck& check) {
  TextTable table(TableLayout{.right_aligned = 0});
  const auto add = [&](const std::vector<CourseItem>& items, std::string_view heading) {
    for (std::size_t index = 0; index < items.size(); ++index) {
      const CourseItem& item = items[index];
      if (index == 0 || item.part != items[index - 1].part) {
        table.add_gap();
        table.add({"", "", "", printable(item.part.empty() ? heading : item.part)});
      }
      table.add({std::to_string(index + 1),
                 text::say(item.problems.empty() ? "lessons.check.ok" : "lessons.check.failed"),
                 printable(item.name), "  " + printable(item.title)});
    }
  };
  add(check.lessons, text::phrase("lessons.check.lessons"));
  add(check.challenges, text::phrase("lessons.check.challenges"));
  const std::string summary =
      text::say("lessons.check.summary", text::arg("lessons", check.lessons.size()),
                text::arg("challenges", check.challenges.size()),
                text::arg("problems", check.all_problems().size()));
  const std::string rows = table.text();
  return (rows.empty() ? "" : rows.substr(1) + "\n") + summary + "\n";
}

}  // namespace

Exit course_command(const Options& options, const Console& console) {
  const CourseCheck check = check_course(options.courses);
  const std::vector<std::string> problems = check.all_problems();
  console.out << (options.json ? line_of(course_json(check)) : course_text(check));
  for (const std::string& problem : problems) console.error(problem);
  if (!check.unreadable.empty()) return Exit::bad_input;
  return problems.empty() ? Exit::done : Exit::failed;
}

}  // namespace acklab::cli
