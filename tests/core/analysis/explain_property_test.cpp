#include <catch2/catch_test_macros.hpp>

#include "core/analysis/explain/answers.hpp"
#include "tests/core/analysis/random_scenario.hpp"

namespace acklab::analysis {
namespace {

using testing::Temper;

scenario::Scenario random_scenario(std::uint64_t seed) {
  return testing::load_text(testing::random_scenario(seed, Temper::anything));
}

// None for a run that goes round and round: it is slow, and loops have tests of their own.
std::optional<Run> short_run(const scenario::Scenario& scenario) {
  int looks = 0;
  Run whole = run(scenario, sim::Keep::trace, [&](float) { return ++looks < 2; });
  return looks < 2 ? std::optional(std::move(whole)) : std::nullopt;
}

std::string told(const Explanation& explanation) {
  std::string text = explanation.heading;
  for (const Step& step : explanation.steps) text += "\n  " + step.sentence;
  return text;
}

// Every anomaly, and not only the first of each message.
std::vector<Question> every_question(const Run& run) {
  std::vector<Question> questions = questions_of(run);
  for (std::size_t index = 0; index < run.report.groups.size(); ++index) {
    const std::vector<Anomaly>& anomalies = run.report.groups[index].anomalies;
    for (const Anomaly& anomaly :
         std::span(anomalies).first(std::min<std::size_t>(anomalies.size(), 40))) {
      questions.push_back(question_about(anomaly, scenario::GroupId::at(index)));
    }
  }
  return questions;
}

TEST_CASE("Every anomaly of a random run has a chain of causes, in order and in whole sentences") {
  std::size_t explained = 0;
  for (std::uint64_t seed = 1; seed <= testing::seeds_to_try(120); ++seed) {
    const scenario::Scenario scenario = random_scenario(seed);
    const std::optional<Run> played = short_run(scenario);
    if (!played) continue;
    const Run& run = *played;
    const Evidence evidence(scenario, run);
    for (const Question& question : every_question(run)) {
      const Explanation explanation = explain(evidence, question);
      CAPTURE(seed, told(explanation));
      const bool needs_a_cause = question.harm != Harm::stuck && question.harm != Harm::refused;
      CHECK(explanation.steps.size() >= (needs_a_cause ? 2U : 1U));
      CHECK(std::ranges::is_sorted(explanation.steps, {}, &Step::record));
      CHECK(std::ranges::all_of(explanation.steps, [&](const Step& step) {
        return step.record.value < run.trace.size() &&
               run.trace[step.record.value].time == step.time && step.sentence.ends_with('.') &&
               !step.sentence.starts_with(' ') && step.sentence.find("  ") == std::string::npos &&
               step.sentence.find(" .") == std::string::npos &&
               step.sentence.find(" ,") == std::string::npos;
      }));
      ++explained;
    }
  }
  CHECK(explained > 100);
}

TEST_CASE("Every fix that is offered stops the harm when it is given to --set") {
  std::size_t offered = 0;
  for (std::uint64_t seed = 1; seed <= testing::seeds_to_try(40); ++seed) {
    const scenario::SourceText source{"random.toml",
                                      testing::random_scenario(seed, Temper::anything)};
    const scenario::Lane lane = scenario::load(source).base;
    const std::optional<Run> played = short_run(lane.scenario);
    if (!played || questions_of(*played).empty()) continue;
    const Question question = questions_of(*played).front();
    int looks = 0;
    const GiveUp if_endless = [&] { return ++looks > 60; };
    for (const Fix& fix :
         answer(source, lane, Evidence(lane.scenario, *played), question, if_endless).fixes) {
      CAPTURE(seed, fix.remedy.assignments);
      const Report report =
          run(scenario::load(source, {fix.remedy.assignments}).base.scenario).report;
      CHECK_FALSE(suffers(report.groups[question.group.value], question.message, question.harm));
      CHECK_FALSE(suffers(report.groups[question.group.value], question.message, Harm::lost));
      ++offered;
    }
  }
  CHECK(offered > 5);
}

TEST_CASE("Where taking away a run's only fault takes away the anomaly, the explanation names it") {
  std::size_t needed = 0;
  std::size_t found_in_the_trace = 0;
  for (std::uint64_t seed = 1; seed <= testing::seeds_to_try(120); ++seed) {
    scenario::Scenario scenario = random_scenario(seed);
    const std::vector<sim::Fault> faults = std::exchange(scenario.faults, {});
    const std::optional<Run> healthy = faults.empty() ? std::nullopt : short_run(scenario);
    if (!healthy) continue;
    for (const sim::Fault& fault : faults) {
      scenario.faults = {fault};
      const std::optional<Run> faulty = short_run(scenario);
      if (!faulty) continue;
      const Evidence evidence(scenario, *faulty);
      for (const Question& question : questions_of(*faulty)) {
        if (suffers(healthy->report.groups[question.group.value], question.message, question.harm))
          continue;
        Explanation explanation = explain(evidence, question);
        ++needed;
        found_in_the_trace += explanation.names_fault(0) ? 1 : 0;
        add_needed_faults(evidence, explanation);
        CAPTURE(seed, told(explanation));
        CHECK(explanation.names_fault(0));
      }
    }
  }
  CHECK(needed > 30);
  // Reruns are for faults that act by timing alone, and must not stand in for reading the trace.
  CHECK(found_in_the_trace * 100 >= needed * 85);
}

}  // namespace
}  // namespace acklab::analysis
