#include <catch2/catch_test_macros.hpp>

#include "tests/app/cli/command_line.hpp"

namespace acklab::cli {
namespace {

constexpr std::string_view checked_lesson_text =
    "title = 'Ours'\nscenario = 'healthy'\n[[step]]\nstory = 'Charged {total}'\n";

// Its starter fails if that packet's loss makes a duplicate.
std::string challenge_that_drops(const std::string& packet) {
  return R"(title = "Once"
    brief = "Charge once."
    setting = [{ key = "consumer.handler" }]
    case = [{ name = "plain" }]
    require = [{ text = "Once", promise = "no-duplicates" }]
    starter = "fault = [{ message = 1, drop = ')" +
         packet + "' }]\"\n";
}

TEST_CASE("A folder's lessons and challenges are listed and checked", "[course]") {
  const TemporaryFolder folder;
  folder.write("lessons/ours.toml", checked_lesson_text);
  folder.write("challenges/once.toml", challenge_that_drops("publish-ack"));
  const Result sound = acklab({"course", folder.path("")});
  CHECK(sound.status == 0);
  CHECK(has(sound.out, "Lessons: 1. Challenges: 1. Problems: 0."));

  folder.write("challenges/easy.toml", challenge_that_drops("publish"));
  const Result easy = acklab({"course", folder.path(""), "--json"});
  CHECK(easy.status == 1);
  CHECK(has(easy.err, "easy: the starter passes"));
  CHECK(easy.json()["challenges"][0]["problems"].size() == 1);
  CHECK(easy.json()["challenges"][1]["problems"].empty());
}

TEST_CASE("A folder that cannot be checked says why", "[course]") {
  const TemporaryFolder folder;
  folder.write("misnamed/ours.toml.txt", checked_lesson_text);
  folder.write("torn/challenges/once.toml", "title = ");
  const std::vector<std::pair<std::string, std::string>> cases{
      {"misnamed", "holds no lesson and no challenge"},
      {"torn", "once.toml:1: not valid TOML"},
      {"absent", "cannot be read"}};
  for (const auto& [name, cause] : cases) {
    const Result result = acklab({"course", folder.path(name)});
    CHECK(result.status == 2);
    CHECK(has(result.err, cause));
  }
}

}  // namespace
}  // namespace acklab::cli
