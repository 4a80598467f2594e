#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_exception.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "core/scenario/library.hpp"
#include "tests/core/course/challenges/marking.hpp"
#include "tests/temporary_folder.hpp"

namespace acklab::course {
namespace {

using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::MessageMatches;

// The first block of TOML under that heading of docs/challenges.md.
std::string documented(const std::string& heading) {
  const std::string page = scenario::read_source(ACKLAB_SOURCE_DIR "/docs/challenges.md").text;
  const std::size_t start = page.find('\n', page.find("```toml", page.find(heading)));
  return page.substr(start + 1, page.find("```", start) - start - 1);
}

std::string example_with(const std::string& old, const std::string& replacement) {
  std::string text = documented("## Writing a challenge");
  REQUIRE_THAT(text, ContainsSubstring(old));
  return text.replace(text.find(old), old.size(), replacement);
}

TEST_CASE("The manual's example is a challenge of an instructor's folder", "[challenges]") {
  const testing::TemporaryFolder folder;
  folder.write("challenges/week 2/slow-job.toml", documented("## Writing a challenge"));
  folder.write("challenges/broken.toml", "title = ");
  folder.write("challenges/.slow-job.toml", "an editor's copy");
  const std::vector<ChallengeEntry> entries = list_challenges({folder.path("")});
  REQUIRE(entries.size() == list_challenges().size() + 2);
  CHECK_THAT(entries[entries.size() - 2].problem, ContainsSubstring("broken.toml:1"));
  CHECK_FALSE(entries.back().is_bundled);

  const Challenge challenge = open_challenge("Slow Job", {folder.path("")});
  CHECK(check_challenge(challenge).empty());
  const auto reason = [&](const std::string& seconds) {
    return first_reason(challenge, assess(challenge, {{seconds}}));
  };
  CHECK_THAT(reason("30"), ContainsSubstring("Message 1 is applied more than once"));
  CHECK(reason("60").empty());
  CHECK_THAT(reason("600"), ContainsSubstring("should be at most 3 min"));
}

TEST_CASE("A challenge saved on Windows, in other capitals, is the same challenge",
          "[challenges]") {
  std::string text = "\xEF\xBB\xBF";
  for (const char letter :
       example_with("key = \"sqs.VisibilityTimeout\"", "KEY = ' SQS.visibilitytimeout '")) {
    text += letter == '\n' ? "\r\n" : std::string(1, letter);
  }
  const testing::TemporaryFolder folder;
  folder.write("Kelas Ç 王/Challenges/Tugas é.TOML", text);
  const Challenge challenge = open_challenge("tugas é", {folder.path("Kelas Ç 王")});
  CHECK(challenge.permits.front().key == "sqs.VisibilityTimeout");
  CHECK(assess(challenge, {{"60"}}).has_passed());
  CHECK_FALSE(assess(challenge, {{"30"}}).has_passed());
}

TEST_CASE("The manual's hidden case fails an answer that passes without it", "[challenges]") {
  Challenge challenge = bundled_challenge("poison-message");
  const Attempt attempt = attempt_in_text(challenge, documented("## Handing in"));
  CHECK(assess(challenge, attempt).has_passed());
  add_hidden(challenge, {"hidden.toml", documented("## Hidden cases")});
  CHECK(challenge.cases.back().is_hidden);
  CHECK_THAT(first_reason(challenge, assess(challenge, attempt)), ContainsSubstring("late-outage"));

  Challenge other = bundled_challenge("double-charge");
  CHECK_THROWS_WITH(add_hidden(other, {"hidden.toml", documented("## Hidden cases")}),
                    ContainsSubstring("poison-message"));
}

TEST_CASE("A challenge that passes as it is fails its check", "[challenges]") {
  const Challenge challenge = read_challenge({"easy.toml", example_with("45s", "5s")});
  const std::vector<std::string> problems = check_challenge(challenge);
  REQUIRE(problems.size() == 1);
  CHECK_THAT(problems.front(), ContainsSubstring("easy: the starter passes"));
}

TEST_CASE("A run that is stopped with work undone does not pass", "[challenges]") {
  const Challenge challenge = read_challenge(
      {"cut.toml", example_with("broker = \"sqs\"", "broker = \"sqs\"\nuntil = \"9s\"")});
  CHECK(assess(challenge, {{"60"}}).first_unmet() == 0);
}

TEST_CASE("An author's slip is refused, with its cause", "[challenges]") {
  const std::vector<std::array<std::string, 3>> slips{
      {"format = 1", "format = 2", "format 2"},
      {"[[hint]]", "[[hints]]", "did you mean \"hint\""},
      {"sqs.VisibilityTimeout", "sqs.VisibiltyTimeout", "did you mean"},
      {"sqs.VisibilityTimeout", "kafka.acks", "has no setting"},
      {"max = 3600", "max = 0", "both min and max"},
      {"max = 3600", "max = 'soon'", "soon"},
      {"latency_max_ms", "latency_most", "latency_max_ms"},
      {"promise = \"no-duplicates\"", "", "needs a promise or an expect"},
      {"faults = 1", "faults = 9", "0 to 3"},
      {"faults = 1", "set.sqs.visibilitytimeout = 5", "the student's to choose"},
      {"faults = 1", "add = 'seed = 2'", "whole tables"},
      {"faults = 1", "add = '[[lane]]'", "cannot have [[lane]]"},
      {"cases = [\"one-crash\"]", "cases = [\"one-crush\"]", "did you mean \"one-crash\""},
      {"format = 1", "script = 'x = 1'", "mine.lua"},
      {"count = 2", "count = 0", "slip.toml, starter:"},
  };
  for (const auto& [old, slip, cause] : slips) {
    CAPTURE(slip);
    CHECK_THROWS_MATCHES(read_challenge({"slip.toml", example_with(old, slip)}), scenario::BadInput,
                         MessageMatches(ContainsSubstring(cause)));
  }
  CHECK_THROWS_WITH(open_challenge("double"), ContainsSubstring("double-charge, lose-nothing"));
}

}  // namespace
}  // namespace acklab::course
