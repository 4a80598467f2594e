#include <fstream>
#include <iterator>

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "core/course/lessons/play_through.hpp"
#include "tests/core/course/lessons/lesson_files.hpp"
#include "tests/temporary_folder.hpp"

namespace acklab::course::testing {
namespace {

using acklab::testing::TemporaryFolder;
using Catch::Matchers::ContainsSubstring;

std::string story_lesson() {
  return lesson_opening() + "[[step]]\nstory = 'Charged {total}'\n";
}

std::string replaced(std::string text, std::string_view old, std::string_view with) {
  for (std::size_t at = text.find(old); at != std::string::npos;
       at = text.find(old, at + with.size()))
    text.replace(at, old.size(), with);
  return text;
}

std::string manual_of_lessons() {
  std::ifstream file(ACKLAB_SOURCE_DIR "/docs/lessons.md");
  return {std::istreambuf_iterator<char>(file), {}};
}

TEST_CASE("A mistake in a lesson is named, with its file and line", "[lessons]") {
  const auto step = [](const std::string& keys) { return lesson_opening() + "[[step]]\n" + keys; };
  const auto fix = [](std::string_view old, std::string_view with) {
    return lesson_opening() + replaced(fix_step(), old, with);
  };
  const std::vector<std::pair<std::string, std::string>> cases{
      {"format = 2\n" + story_lesson(), "mine.toml:1: this file is in format 2"},
      {lesson_opening(), "mine.toml: a lesson has from 1 to 60 [[step]]"},
      {"title = 'a'\n[[step]]\nstory = 'b'", "mine.toml:2: there is no scenario"},
      {replaced(story_lesson(), "Mine", "{total}"), "mine.toml:1: the list of lessons shows"},
      {replaced(story_lesson(), "messages", "mesages"), "mine.toml:3: unknown key"},
      {step("tale = 'a'"), "mine.toml:6: a step has exactly one of"},
      {step("story = 'a'\nwhy = 'b'"), "mine.toml:6: a step has exactly one of"},
      {step("story = 'a'\npiont = 'why'"),
       R"(mine.toml:8: unknown key "piont"; did you mean "point"?)"},
      {step("story = '[[brokr]]'"),
       R"(mine.toml:7: "brokr" is not in the glossary; did you mean "broker"?)"},
      {step("story = 'a'\nscenario = 'lost-akc'"), R"(did you mean "lost-ack"?)"},
      {step("story = 'a'\nscenario = 'gone.toml'"), "mine.toml:8: gone.toml: cannot be read"},
      {step("story = 'a'\nset = ['brokr=sqs']"), "mine.toml:8: unknown key \"brokr\""},
      {step("story = 'a'\npoint = 'node gateway'"), R"(mine.toml:8: there is no node "gateway")"},
      {step("story = 'a'\npoint = 'packet publish 4'"), "mine.toml:8: there is no packet"},
      {step("story = 'a'\npoint = 'table outbox'"), R"(mine.toml:8: there is no table "outbox")"},
      {step("story = 'a'\npoint = 'the moon'"), "mine.toml:8: there is no target"},
      {step("story = 'a'\ntab = 'cost'"), R"(mine.toml:8: there is no tab "cost")"},
      {step("story = 'a'\nselect = 4"), "mine.toml:8: select"},
      {step("story = 'a'\nat = '1h'"), R"(mine.toml:8: the run has no instant "1h")"},
      {step("watch = 'a'\nuntil = 'lost'"), R"(mine.toml:8: the run has no instant "lost")"},
      {step("watch = 'a'\nat = 'end'"), "mine.toml:6: this step would end before it starts"},
      {fix("duplicates = 0", "lost = []"), "mine.toml:9: this goal is met before"},
      {fix("=dedup", "=notify"),
       "mine.toml:12: the solution does not pass this step. Message 2 is applied more than once."},
      {fix("consumer.handler=dedup", "workload.messages=1"), "keeps workload.messages at 3"},
      {fix("\"semantics\"", "\"semantic\""), "mine.toml:8: this scenario has no setting"},
      {fix("hint", "#"), R"(mine.toml:6: "hint" is missing)"},
      {fix("{total}", "{at-most-once: total}"), "mine.toml:11: this text is about the learner's"}};
  for (const auto& [text, message] : cases)
    CHECK_THAT(refusal_of([&] { lesson_from(text); }), ContainsSubstring(message));
}

TEST_CASE("A lesson saved on Windows, in other capitals, reads the same", "[lessons]") {
  std::string text =
      replaced(story_lesson() + "POINT = ' Node  Producer '\n" + fix_step(), "\n", "\r\n");
  text = "\xEF\xBB\xBF" + replaced(replaced(text, "story", "Story.EN"), "{total}", "{ Total }");
  const auto lesson = lesson_from(text);
  CHECK(lesson->steps[0].text.plain() == "Charged 400");
  CHECK(lesson->steps[0].target->node);
  CHECK(play_through(lesson).is_finished);
}

TEST_CASE("A folder made on Windows is read, with its glossary", "[lessons]") {
  const TemporaryFolder folder;
  folder.write(
      "Kelas é/Lessons/Glossary.TOML",
      "\xEF\xBB\xBF[[Term]]\r\nName = ' NIM '\r\nMeaning.EN = '''\r\nA student’s\r\nid'''\r\n");
  folder.write("Kelas é/Lessons/01 Pertama.toml", lesson_opening() + "[[step]]\nstory = '[[nim]]'");
  const Course course({folder.path("Kelas é")}, Bundled::left_out);
  CHECK(course.problems().empty());
  CHECK(course.open(course.find("pertama")).entry.name == "Kelas é/Pertama");
  REQUIRE(course.glossary().find("nim") != nullptr);
  CHECK(course.glossary().find("nim")->meaning.plain() == "A student’s id");
}

TEST_CASE("An inline scenario takes the lesson's title, and its lanes can be translated",
          "[lessons]") {
  const auto lesson = lesson_from(R"(title = { en = 'Say "hi"', id = "Halo" }
scenario = '''
[[lane]]
name = "Broken"
[[lane]]
name = "Fixed"
'''
lanes.id = ["Rusak", "Benar"]
[[step]]
story = "a"
view = "compare"
point = "lane Fixed"
)");
  const Step& step = lesson->steps[0];
  CHECK(scenario::load(step.staging.exhibit->shown()).base.scenario.title == R"(Say "hi")");
  const Speaking speaking(text::Language::indonesian);
  const scenario::ScenarioFile shown = scenario::load(step.staging.exhibit->shown());
  CHECK(shown.base.scenario.title == "Halo");
  CHECK(step.target->lane.in(shown).name == "Benar");
}

TEST_CASE("An instructor's folder joins the course, and a bad file hides nothing", "[lessons]") {
  const TemporaryFolder folder;
  folder.write("week 1/lessons/10-last.TOML", story_lesson());
  folder.write("week 1/lessons/2-timeout.toml",
               "title = 'Ours'\nscenario = 'shop.toml'\n[[step]]\nstory = '[[NIM]] {sent}'");
  folder.write("week 1/lessons/shop.toml", "workload.messages = 2");
  folder.write("week 1/lessons/glossary.toml", "[[term]]\nname = 'NIM'\nmeaning = 'An [[offset]]'");
  folder.write("week 1/lessons/3-broken.toml", "title = 'a'\n[[step]\n");
  folder.write("week 1/lessons/11-last.toml", story_lesson());
  folder.write("week 1/lessons/._2-timeout.toml", std::string(4, '\0'));
  folder.write("week 1/challenges/one.toml", "not TOML");

  const Course course({folder.path("week 1/"), folder.path("gone")}, Bundled::left_out);
  REQUIRE(course.lessons().size() == 2);
  const LessonEntry& first = course.lessons()[0];
  CHECK(first.name == "week 1/timeout");
  CHECK(first.part.plain() == "week 1");
  CHECK(course.open(first).steps[0].text.plain() == "NIM 2");
  CHECK(course.after(first.name) == &course.find("LAST"));
  CHECK(course.after("week 1/last") == nullptr);
  CHECK(&course.find("1") == &first);
  CHECK_THAT(refusal_of([&] { course.find("3"); }), ContainsSubstring("no such lesson"));
  REQUIRE(course.problems().size() == 3);
  CHECK_THAT(course.problems()[0], ContainsSubstring("3-broken.toml:2: not valid TOML"));
  CHECK_THAT(course.problems()[1], ContainsSubstring("11-last.toml: another lesson is already"));
  CHECK_THAT(course.problems()[2], ContainsSubstring("gone: cannot be read"));
}

TEST_CASE("The manual's example is a lesson, and the manual lists every bundled one", "[lessons]") {
  const std::string manual = manual_of_lessons();
  constexpr std::string_view fence = "```toml\n";
  const std::size_t start = manual.find(fence) + fence.size();
  const auto lesson = lesson_from(manual.substr(start, manual.find("```", start) - start));
  CHECK(play_through(lesson).predictions_right() == 1);
  CHECK(lesson->steps.size() == 6);

  const Course course;
  for (std::size_t number = 1; const LessonEntry& entry : course.lessons())
    CHECK_THAT(manual,
               ContainsSubstring("| " + std::to_string(number++) + " | `" + entry.name + "`"));
}

}  // namespace
}  // namespace acklab::course::testing
