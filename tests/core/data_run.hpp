#pragma once

#include <string>
#include <utility>
#include <vector>

#include "core/analysis/run.hpp"
#include "core/analysis/search/search.hpp"
#include "core/scenario/fault_text.hpp"
#include "core/scenario/load.hpp"

namespace acklab::testing {

using scenario::Field;
using Changes = std::vector<std::string>;  // each "key=value", as given to --set

// One run of a scenario of the batch or lake lab.
struct DataRun {
  explicit DataRun(const std::string& text, Changes changes = {})
      : scenario(scenario::load({"s.toml", text}, {.overrides = std::move(changes)}).base.scenario),
        run(analysis::run(scenario)) {}

  std::int64_t operator[](Field field) const { return run.report.number(field); }
  template <typename Value>
  const Value& get(Field field) const {
    return std::get<Value>(run.report.figures.at(field));
  }
  const analysis::GroupReport& table() const { return run.report.last_group(); }
  bool keeps_promise() const { return table().broken.empty(); }

  // The first fault of the smallest plan that breaks the promise, or "holds".
  std::string weakness(std::uint32_t most_faults = 1) const {
    const analysis::SearchResult found = analysis::search(scenario, {.most_faults = most_faults});
    if (found.verdict == analysis::Verdict::holds) return "holds";
    return found.plan.empty() ? "no plan" : scenario::describe(found.plan.front());
  }

  scenario::Scenario scenario;
  analysis::Run run;
};

}  // namespace acklab::testing
