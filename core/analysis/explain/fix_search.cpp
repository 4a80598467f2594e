#include "core/analysis/explain/fix_search.hpp"

#include "core/analysis/explain/reruns.hpp"
#include "core/analysis/run_size.hpp"
#include "core/analysis/search/search.hpp"
#include "core/analysis/words.hpp"
#include "core/scenario/editing/edits.hpp"
#include "core/scenario/fault_text.hpp"
#include "core/text/catalogue.hpp"

namespace acklab::analysis {
namespace {

using text::arg;
using text::say;

// Someone is waiting for the answer. The work grows with the square of the workload.
constexpr std::uint32_t most_messages_for_a_fix = 100;
constexpr std::uint64_t most_requests_for_a_fix = 300'000;

bool shows_harm(const Report& report, const Question& question) {
  // Any long outage leaves messages waiting if the clock stops before it ends.
  if (question.harm == Harm::stuck && report.status == Status::stopped) return false;
  return count_of(question.harm, report.groups[question.group.value]) > 0;
}

FixSearch judge_search(const SearchResult& result, Harm harm) {
  FixSearch found{.runs = result.runs};
  std::string key = result.shortfall == Shortfall::event_limit ? "event_limit" : "too_long";
  if (result.verdict == Verdict::holds) {
    found.reach = FixReach::holds;
    key = "holds";
  } else if (result.verdict == Verdict::broken) {
    found.reach = FixReach::only_this_fault;
    key = result.plan.empty() ? "own_faults" : "one_more";
    if (!result.plan.empty()) found.fault = result.plan.front();
  }
  found.verdict =
      say("fixes.search." + key, arg("harm", say("fixes.some." + std::string(name_of(harm)))),
          arg("runs", count_words(result.runs)),
          arg("fault", found.fault ? scenario::describe(*found.fault) : ""));
  return found;
}

}  // namespace

FixSearch search_fix(const scenario::SourceText& source, const scenario::Lane& lane,
                     const Question& question, const Remedy& remedy, const GiveUp& give_up) {
  if (lane.scenario.workload.size() > most_messages_for_a_fix) {
    return {.verdict = say("fixes.search.too_many_messages", arg("most", most_messages_for_a_fix))};
  }
  if (size_of_run(lane.scenario) > most_requests_for_a_fix)
    return {.verdict = say("labs.too_large_to_search")};
  const SearchOptions options{
      .watch =
          [&](const SearchProgress& progress) {
            return progress.requests < most_requests_for_a_fix && !(give_up && give_up());
          },
      .is_break = [&](const Report& report) { return shows_harm(report, question); }};
  FixSearch found =
      judge_search(search(remedied(source, lane, remedy).value(), options), question.harm);
  if (found.reach == FixReach::only_this_fault) {
    found.counterexample = scenario::with_settings(source, lane.name, remedy.assignments);
    if (found.fault)
      found.counterexample = scenario::with_fault(*found.counterexample, *found.fault);
  }
  return found;
}

}  // namespace acklab::analysis
