#include "core/course/challenges/judge.hpp"

#include <algorithm>

#include "core/analysis/fields/expectations.hpp"
#include "core/analysis/search/trial.hpp"
#include "core/scenario/reading/expectation_reader.hpp"

namespace acklab::course {

Judge::Judge(const Challenge& challenge, const Case& one, const scenario::SourceText& source)
    : scenario_(load(source).base.scenario) {
  scenario_.promises = promises_of(challenge);
  for (const Requirement& requirement : challenge.requirements) {
    promises_.emplace_back();
    expectations_.emplace_back();
    if (!requirement.applies_to(one)) continue;
    promises_.back() = requirement.promises;
    expectations_.back() = read_expectations(requirement.expect, scenario_);
  }
}

std::optional<Unfinished> Judge::unfinished(const analysis::Report& report, bool is_plain) const {
  if (report.script_error) return Unfinished::script_error;
  if (report.status == analysis::Status::limit) return Unfinished::event_limit;
  if (report.status == analysis::Status::stuck || outcome_of(scenario_, report).pending > 0) {
    return Unfinished::stuck;
  }
  const analysis::GroupReport& group = report.last_group();
  const bool has_no_effect =
      report.lab == scenario::Lab::messaging && group.sent > 0 && !group.latency_max;
  return is_plain && has_no_effect ? std::optional(Unfinished::no_effect) : std::nullopt;
}

std::vector<scenario::Promise> Judge::broken_promises(std::size_t requirement,
                                                      const analysis::Report& report) const {
  std::vector<scenario::Promise> broken = outcome_of(scenario_, report).broken;
  std::erase_if(broken, [&](scenario::Promise promise) {
    return std::ranges::count(promises_.at(requirement), promise) == 0;
  });
  return broken;
}

std::vector<std::size_t> Judge::unmet(const analysis::Report& report, bool is_plain) const {
  if (unfinished(report, is_plain)) return {0};
  std::vector<std::size_t> positions;
  for (std::size_t index = 1; index < promises_.size(); ++index) {
    const auto is_missed = [&](const scenario::Expectation& expectation) {
      return mismatch_of(expectation, report).has_value();
    };
    if (!broken_promises(index, report).empty() ||
        std::ranges::any_of(expectations_[index], is_missed)) {
      positions.push_back(index);
    }
  }
  return positions;
}

}  // namespace acklab::course
