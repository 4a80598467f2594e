#include "core/analysis/labs/account.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/analysis/labs/data_lab.hpp"
#include "core/analysis/timeline/sentence.hpp"
#include "core/analysis/words.hpp"
#include "core/scenario/durations.hpp"
#include "core/scenario/fault_text.hpp"

namespace acklab::analysis {
namespace {

using text::arg;

constexpr std::size_t first_steps_kept = 5;
constexpr std::size_t last_steps_kept = 6;

}  // namespace

Step step_for_strike(const scenario::Scenario& scenario, const Run& run, sim::RecordId strike) {
  const sim::Record& record = run.trace[strike.value];
  const sim::Fault& fault = scenario.faults.at(record.item);
  std::string where;
  if (fault.site) {
    const sim::SiteInfo& info = sim::info_of(*fault.site);
    where = info.kind != sim::SiteKind::step
                ? scenario::site_words(info.site, {})
                : text::say(fmt::format("labs.step.{}", info.name),
                            arg("subject", scenario::subject_words(info.noun, record.subject)));
  }
  const bool is_timed_outage = !fault.site && fault.verb != sim::Verb::cut;
  return {
      strike,
      record.time,
      capitalised(text::say(fmt::format("labs.struck.{}{}", scenario::info_of(fault.verb).name,
                                        is_timed_outage ? "_timed" : ""),
                            arg("node", node_words(run.topology, record.node)), arg("where", where),
                            arg("other", scenario::role_words(fault.other_end)),
                            arg("length", scenario::format_duration(fault.duration)))),
      {record.item}};
}

void Account::tell(sim::RecordId id) {
  if (!id) return;
  std::string sentence = data_lab(scenario_.lab)->words(run_, id, Voice::told);
  if (!sentence.empty())
    steps_.try_emplace(id, Step{id, run_.trace[id.value].time, std::move(sentence)});
}

void Account::tell_faults(sim::NodeId node, Stretch stretch) {
  for (sim::RecordId id = stretch.from; id <= stretch.to && id.value < run_.trace.size();
       ++id.value) {
    const sim::Record& record = run_.trace[id.value];
    if (record.kind != sim::EngineEvent::fault_struck) continue;
    const sim::Fault& fault = scenario_.faults.at(record.item);
    const auto is_it = [&](const std::string& name) {
      return std::ranges::count(run_.topology.cast.roster.named(name), node) > 0;
    };
    if (record.node == node ||
        (fault.verb == sim::Verb::cut && (is_it(fault.target) || is_it(fault.other_end)))) {
      steps_.try_emplace(id, step_for_strike(scenario_, run_, id));
    }
  }
}

void Account::tell_lasting_faults() {
  std::map<std::uint32_t, sim::RecordId> last_strikes;
  for (sim::RecordId id{0}; id.value < run_.trace.size(); ++id.value) {
    if (run_.trace[id.value].kind == sim::EngineEvent::fault_struck)
      last_strikes[run_.trace[id.value].item] = id;
  }
  for (const auto& [fault, id] : last_strikes)
    steps_.try_emplace(id, step_for_strike(scenario_, run_, id));
}

Explanation Account::conclude(const Question& question, std::string heading,
                              std::string conclusion) && {
  Explanation explanation{question, std::move(heading)};
  std::vector<Step>& steps = explanation.steps;
  for (auto& entry : steps_) steps.push_back(std::move(entry.second));
  if (steps.size() > first_steps_kept + last_steps_kept + 1) {
    const auto gap = steps.begin() + first_steps_kept;
    const auto end = steps.end() - last_steps_kept;
    for (auto step = std::next(gap); step != end; ++step)
      std::ranges::copy(step->faults, std::back_inserter(gap->faults));
    std::ranges::sort(gap->faults);
    gap->faults.erase(std::ranges::unique(gap->faults).begin(), gap->faults.end());
    gap->sentence = text::say("labs.more_steps", arg("count", end - gap));
    steps.erase(std::next(gap), end);
  }
  const sim::RecordId last =
      steps.empty() ? question.record : std::max(question.record, steps.back().record);
  steps.push_back({last, run_.trace[last.value].time, std::move(conclusion)});
  return explanation;
}

}  // namespace acklab::analysis
