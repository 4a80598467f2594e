#include "core/course/challenges/library.hpp"
#include "tests/app/cli/command_line.hpp"

namespace acklab::cli {
namespace {

// The amount decides one right answer, and the two counts the other.
std::string challenge_text(const std::string& amount, const std::string& one,
                           const std::string& two) {
  return R"(
title = "Mine"
brief = "Mend it."
starter = "workload = { messages = 2, amount = )" +
         amount + R"( }\nfault = [{ drop = 'publish-ack', message = 1 }]"
setting = [{ key = "consumer.handler", values = ["append", "dedup"] }]
require = [{ text = "Once each", promise = "no-duplicates" }]
case = [{ name = "two", title = "Two orders", faults = 1 }]
hint = [{ text = "Think of )" +
         amount + R"(." }]

[[prediction]]
predict = "How much?"
number = "total"
explanation = "It is {total}."

[[prediction]]
predict = "Which?"
choice = [{ text = "This", when.duplicates = )" +
         one + R"( }, { text = "That", when.duplicates = )" + two + " }]\n";
}

}  // namespace

TEST_CASE("a worksheet is the same whatever the right answers are", "[worksheet]") {
  const TemporaryFolder folder;
  folder.write("a/challenges/mine.toml", challenge_text("111", "0", "1"));
  folder.write("b/challenges/mine.toml", challenge_text("222", "1", "0"));
  for (const std::string name : {"a", "b"}) {
    REQUIRE(acklab({"export", "mine", "--worksheet", "--course", folder.path(name), "--out",
                    folder.path(name + ".html")})
                .status == 0);
  }
  const bool is_same = folder.read("a.html") == folder.read("b.html");
  CHECK(is_same);
  CHECK(has(folder.read("a.html"), "How much?"));
}

TEST_CASE("every bundled challenge has a worksheet with all that it permits", "[worksheet]") {
  const TemporaryFolder folder;
  for (const course::ChallengeEntry& entry : course::list_challenges()) {
    CAPTURE(entry.name);
    REQUIRE(acklab({"export", entry.name, "--worksheet", "--out", folder.path("a.html")}).status ==
            0);
    const std::string page = folder.read("a.html");
    const auto holds = [&](const std::string& part) { return has(page, part); };
    const course::Challenge challenge = course::read_challenge(entry.source);
    for (const course::Permit& permit : challenge.permits) {
      CHECK(holds("data-setting=\"" + permit.key + "\""));
    }
    CHECK(holds("data-prediction=\"" + std::to_string(challenge.predictions.size()) + "\""));
    CHECK(holds("<textarea id=\"script\"") == challenge.script.has_value());
  }
}

TEST_CASE("a worksheet refuses options that it would ignore", "[worksheet]") {
  const TemporaryFolder folder;
  const auto refusal = [&](const std::string& name, std::vector<std::string> more) {
    more.insert(more.begin(),
                {"export", "double-charge", "--worksheet", "--out", folder.path(name)});
    const Result result = acklab(more);
    CHECK(result.status == 2);
    return result.err;
  };
  CHECK(has(refusal("a.toml", {}), "must end in .html"));
  CHECK(has(refusal("a.html", {"--set", "seed=2"}), "--set: "));
  CHECK(folder.names().empty());
}

}  // namespace acklab::cli
