#include "core/analysis/explain/reruns.hpp"

#include <array>
#include <map>

#include "core/analysis/run_size.hpp"
#include "core/scenario/editing/edits.hpp"
#include "core/scenario/spelling.hpp"
#include "core/text/catalogue.hpp"

namespace acklab::analysis {
namespace {

using text::arg;
using text::say;

// Each rerun costs a whole run, so a question gets about this many messages' worth of each kind.
constexpr std::uint32_t rerun_budget = 1'000'000;
constexpr std::size_t most_reruns = 40;
constexpr std::size_t most_fixes = 4;

std::size_t reruns_allowed(const scenario::Scenario& scenario) {
  return std::clamp<std::size_t>(rerun_budget / (size_of_run(scenario) + 1), 4, most_reruns);
}

std::optional<Report> rerun(const scenario::Scenario& scenario, const GiveUp& give_up) {
  const auto is_wanted = [&](auto&&...) { return !give_up || !give_up(); };
  if (!is_wanted()) return std::nullopt;
  Report report = run(scenario, sim::Keep::nothing, is_wanted, store::Backend::memory).report;
  return is_wanted() ? std::optional(std::move(report)) : std::nullopt;
}

constexpr std::array counted_harms{Harm::lost,          Harm::duplicate, Harm::order_break,
                                   Harm::dead_lettered, Harm::stuck,     Harm::refused,
                                   Harm::phantom,       Harm::failed};
using HarmCounts = std::array<std::uint64_t, counted_harms.size()>;

HarmCounts count_harm(const Report& report) {
  HarmCounts counts{};
  for (const GroupReport& group : report.groups) {
    for (std::size_t index = 0; index < counts.size(); ++index) {
      counts.at(index) += count_of(counted_harms.at(index), group);
    }
  }
  return counts;
}

// Losing a message would stop its duplicate too. Only a loss or a wait may become a dead letter.
bool is_mended(const Report& report, const Question& question) {
  const GroupReport& group = report.groups[question.group.value];
  const auto has = [&](Harm harm) { return suffers(group, question.message, harm); };
  if (report.lab != scenario::Lab::messaging)
    return report.status != Status::limit && !has(question.harm) && !has(Harm::lost);
  const bool may_be_parked = question.harm == Harm::lost || question.harm == Harm::stuck;
  return report.status != Status::limit && !has(question.harm) && !has(Harm::lost) &&
         !has(Harm::stuck) && !has(Harm::refused) &&
         (may_be_parked || !std::ranges::binary_search(group.dead_lettered, question.message));
}

Fix judge(Remedy remedy, const Report& before, const Report& after) {
  const HarmCounts had = count_harm(before);
  const HarmCounts has = count_harm(after);
  std::vector<std::string> added;
  std::vector<std::string> left;
  for (std::size_t index = 0; index < has.size(); ++index) {
    const std::string key = "fixes.harm." + std::string(name_of(counted_harms.at(index)));
    const auto words = [&](std::uint64_t count) {
      return say(key + (count == 1 ? ".one" : ".many"), arg("count", count));
    };
    if (has.at(index) > had.at(index)) added.push_back(words(has.at(index) - had.at(index)));
    if (has.at(index) > 0) left.push_back(words(has.at(index)));
  }
  if (!added.empty()) {
    return {std::move(remedy), Aftermath::new_harm,
            say("fixes.verdict.new_harm", arg("harm", scenario::join(added)))};
  }
  if (!left.empty()) {
    return {std::move(remedy), Aftermath::other_harm_stays,
            say("fixes.verdict.other_harm_stays", arg("harm", scenario::join(left)))};
  }
  return {std::move(remedy), Aftermath::all_well, say("fixes.verdict.all_well")};
}

Remedy both(const Remedy& one, const Remedy& other) {
  Remedy joined{say("fixes.both", arg("first", one.label), arg("second", other.label)),
                one.assignments};
  for (const std::string& assignment : other.assignments) {
    if (std::ranges::count(joined.assignments, assignment) == 0)
      joined.assignments.push_back(assignment);
  }
  return joined;
}

}  // namespace

std::optional<scenario::Scenario> remedied(const scenario::SourceText& source,
                                           const scenario::Lane& lane, const Remedy& remedy) {
  try {
    scenario::ScenarioFile file =
        scenario::load(scenario::with_settings(source, lane.name, remedy.assignments));
    if (lane.name.empty()) return std::move(file.base.scenario);
    const auto same = std::ranges::find(file.lanes, lane.name, &scenario::Lane::name);
    if (same != file.lanes.end()) return std::move(same->scenario);
  } catch (const scenario::BadInput&) {
    return std::nullopt;
  }
  return std::nullopt;
}

void add_needed_faults(const Evidence& evidence, Explanation& explanation, const GiveUp& give_up) {
  const Question& question = explanation.question;
  const std::vector<sim::Record>& trace = evidence.run().trace;
  // Each fault by its last strike before the harm, or else by its first.
  std::map<std::size_t, sim::RecordId> strikes;
  for (std::size_t index = 0; index < trace.size(); ++index) {
    if (trace[index].kind != sim::EngineEvent::fault_struck) continue;
    sim::RecordId& strike = strikes[trace[index].item];
    if (!strike || index <= question.record.value) strike = sim::RecordId::at(index);
  }

  std::size_t allowed = reruns_allowed(evidence.scenario());
  for (const auto& [position, strike] : strikes) {
    if (explanation.names_fault(position)) continue;
    if (allowed-- == 0) return;
    scenario::Scenario without = evidence.scenario();
    without.faults[position].from = sim::never;
    const std::optional<Report> report = rerun(without, give_up);
    if (!report) return;
    if (!suffers(report->groups[question.group.value], question.message, question.harm)) {
      add_timing_fault(evidence, explanation, strike);
    }
  }
}

std::vector<Fix> find_fixes(const scenario::SourceText& source, const scenario::Lane& lane,
                            const Evidence& evidence, const Explanation& explanation,
                            const GiveUp& give_up) {
  std::vector<Fix> fixes;
  std::size_t allowed = reruns_allowed(lane.scenario);
  const auto try_out = [&](const Remedy& remedy) {
    if (allowed == 0) return;
    const std::optional<scenario::Scenario> scenario = remedied(source, lane, remedy);
    if (!scenario) return;
    --allowed;
    const std::optional<Report> report = rerun(*scenario, give_up);
    if (!report) allowed = 0;
    if (report && is_mended(*report, explanation.question))
      fixes.push_back(judge(remedy, evidence.run().report, *report));
  };

  const std::vector<Remedy> remedies = remedies_for(lane, evidence, explanation);
  std::ranges::for_each(remedies, try_out);
  for (std::size_t one = 0; one < remedies.size() && fixes.empty(); ++one) {
    for (std::size_t other = one + 1; other < remedies.size(); ++other)
      try_out(both(remedies[one], remedies[other]));
  }
  std::ranges::stable_sort(fixes, {}, &Fix::aftermath);
  if (fixes.size() > most_fixes) fixes.resize(most_fixes);
  return fixes;
}

}  // namespace acklab::analysis
