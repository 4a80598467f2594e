#include <algorithm>

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "core/analysis/fields/expectations.hpp"
#include "tests/core/course/challenges/known_answers.hpp"
#include "tests/core/course/challenges/marking.hpp"
#include "tests/optimised.hpp"

namespace acklab::course {
namespace {

using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::StartsWith;
using testing::KnownAnswer;

std::vector<KnownAnswer> every_known_answer() {
  std::vector<KnownAnswer> answers = testing::known_setting_answers();
  std::ranges::copy(testing::known_script_answers(), std::back_inserter(answers));
  return answers;
}

// It is the very run that marking found, it fails its own [expect], and it is still the answer.
void check_counterexample(const Challenge& challenge, const Attempt& attempt, std::size_t unmet,
                          const Breach& breach) {
  const scenario::SourceText source = counterexample(challenge, attempt, unmet, breach);
  const scenario::ScenarioFile file = load(source);
  REQUIRE(file.lanes.size() == 1);
  const analysis::Report report = analysis::run(file.lanes.front().scenario).report;
  CHECK(report.trace_hash == breach.report->trace_hash);
  CHECK_FALSE(unmet_expectations(file.base.expectations, report).empty());
  const Reading reading = read_attempt(challenge, source, file.lanes.front());
  CAPTURE(reading.trespass);
  CHECK_FALSE(reading.trespass);
  CHECK(reading.attempt == attempt);
}

void check_known_answer(const KnownAnswer& known) {
  const Challenge& challenge = bundled_challenge(known.challenge);
  const Attempt attempt = attempt_in_text(challenge, known.file("1"));
  const Assessment assessment = assess(challenge, attempt);
  const std::string reason = first_reason(challenge, assessment);
  CAPTURE(known.challenge, known.settings, known.script.value_or(""), reason, assessment.runs);
  CHECK(assessment.has_passed() == known.unmet.empty());
  CHECK(assessment.runs < most_marking_runs / 10);
  const std::optional<std::size_t> unmet = assessment.first_unmet();
  if (!unmet) return;
  CHECK_THAT(challenge.requirements[*unmet].words(), StartsWith(known.unmet));
  CHECK_THAT(reason, ContainsSubstring(known.reason));
  CHECK(reason.find_first_of("_[") == std::string::npos);  // no name of a report's field
  check_counterexample(challenge, attempt, *unmet, assessment.findings[*unmet].breach);
}

TEST_CASE("Each challenge has a solution and two wrong answers on record", "[challenges]") {
  const std::vector<KnownAnswer> answers = every_known_answer();
  const std::vector<ChallengeEntry> entries = list_challenges();
  CHECK(entries.size() >= 10);
  CHECK(entries.front().name == "double-charge");
  for (const ChallengeEntry& entry : entries) {
    CAPTURE(entry.name, entry.problem);
    const auto count = [&](bool is_right) {
      return std::ranges::count_if(answers, [&](const KnownAnswer& known) {
        return known.challenge == entry.name && known.unmet.empty() == is_right;
      });
    };
    CHECK(count(true) >= 1);
    CHECK(count(false) >= 2);
  }
}

TEST_CASE("A solution passes, and a wrong answer fails for its own reason", "[challenges]") {
  for (const KnownAnswer& known : every_known_answer()) {
    // Their searches take long under the sanitizers.
    const bool is_slow = known.script || known.challenge.ends_with("-safely");
    if (testing::is_optimised || !is_slow || known.unmet.empty()) check_known_answer(known);
  }
}

TEST_CASE("Each starter fails as it is written, with no search", "[challenges]") {
  for (const ChallengeEntry& entry : list_challenges()) {
    CAPTURE(entry.name);
    Challenge challenge = bundled_challenge(entry.name);
    const Attempt attempt = first_attempt(challenge);
    const scenario::SourceText shown = starter_with(challenge, attempt);
    const scenario::ScenarioFile file = load(shown);
    CHECK(file.warnings.empty());
    CHECK(analysis::run(file.base.scenario).report.unfired_faults.empty());
    CHECK(read_attempt(challenge, shown, file.lanes.front()).is_starter);

    for (Case& one : challenge.cases) one.faults = one.seeds = 0;
    const Assessment assessment = assess(challenge, attempt);
    CHECK(std::ranges::any_of(assessment.findings, [](const Finding& finding) {
      return finding.standing == Fulfilment::unmet && finding.breach.in_case == 0;
    }));
  }
}

TEST_CASE("All that a bundled challenge says is in both languages", "[challenges]") {
  for (const ChallengeEntry& entry : list_challenges()) {
    const Challenge& challenge = bundled_challenge(entry.name);
    CAPTURE(entry.name);
    CHECK(challenge.hints.size() >= 2);
    CHECK(challenge.predictions.size() >= 2);
    std::vector<const Text*> texts{&challenge.title, &challenge.brief};
    for (const Text& hint : challenge.hints) texts.push_back(&hint);
    for (const Case& one : challenge.cases) texts.push_back(&one.title);
    for (const Requirement& one : challenge.requirements) texts.push_back(&one.text);
    for (const Prediction& one : challenge.predictions) {
      std::ranges::copy(one.texts(), std::back_inserter(texts));
    }
    for (const Text* said : texts) {
      CAPTURE(said->plain());
      CHECK(said->in(text::Language::indonesian).pieces.empty() == said->empty());
    }
  }
}

TEST_CASE("A script that does nothing, or never ends, fails", "[challenges]") {
  using testing::handler_of;
  const Challenge& challenge = bundled_challenge("write-the-dedup");
  const std::vector<std::pair<std::string, std::string>> scripts{
      {"", "handle"},
      {handler_of(""), "No message has any effect"},
      {handler_of("ack()"), "No message has any effect"},
      {handler_of("while true do end"), "line 2"},
      {handler_of("error('why?', 0)"), "why? Case: Two payments."},
      {handler_of("fail('later')"), "stuck"},
      {"function handle(msg\n", "script stops"},
  };
  for (const auto& [script, reason] : scripts) {
    CAPTURE(script);
    const Attempt attempt{.script = script};
    const Assessment assessment = assess(challenge, attempt);
    REQUIRE(assessment.first_unmet() == 0);
    CHECK(assessment.runs == 1);
    CHECK(assessment.findings[1].standing == Fulfilment::unjudged);
    CHECK_THAT(first_reason(challenge, assessment), ContainsSubstring(reason));
    check_counterexample(challenge, attempt, 0, assessment.findings[0].breach);
  }
}

TEST_CASE("A script cannot pass by having another kind of effect", "[challenges]") {
  const auto refusal = [](std::string_view name, std::string_view answer_to) {
    const std::vector<KnownAnswer> answers = testing::known_script_answers();
    const auto right = std::ranges::find(answers, answer_to, &KnownAnswer::challenge);
    const Assessment assessment = assess(bundled_challenge(name), {.script = *right->script});
    CHECK_FALSE(assessment.has_passed());
    return assessment.refusal;
  };
  CHECK_THAT(refusal("gateway-forgets", "write-the-dedup"), ContainsSubstring("gateway.charge"));
  CHECK_THAT(refusal("write-the-dedup", "gateway-forgets"), ContainsSubstring("table payments"));
}

TEST_CASE("A right script that is wasteful runs out of the marking's budget", "[challenges]") {
  const Challenge& challenge = bundled_challenge("write-the-dedup");
  std::string script = *testing::known_script_answers().front().script;
  script.insert(script.find("db.begin"),
                "db.value('WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT "
                "i + 1 FROM n WHERE i < 30000) SELECT count(*) FROM n')\n");
  const Assessment assessment = assess(challenge, {.script = script});
  CHECK_FALSE(assessment.has_passed());
  CHECK_THAT(first_reason(challenge, assessment), ContainsSubstring("too much work"));
}

TEST_CASE("Marking reports its progress, and can be given up", "[challenges]") {
  const Challenge& challenge = bundled_challenge("double-charge");
  const Attempt right =
      attempt_in_text(challenge, testing::known_setting_answers().front().file("1"));
  std::vector<float> shown;
  const Assessment assessment = assess(challenge, right, [&](float done) {
    shown.push_back(done);
    return done < 0.6F;
  });
  CHECK(std::ranges::is_sorted(shown));
  CHECK(assessment.is_cancelled);
  CHECK_FALSE(assessment.has_passed());
  CHECK_FALSE(assessment.first_unmet());
}

}  // namespace
}  // namespace acklab::course
