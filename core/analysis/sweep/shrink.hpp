#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "core/analysis/run.hpp"
#include "core/scenario/input.hpp"

// From a seed that breaks a promise to a few faults that anyone can read.
namespace acklab::analysis::sweep {

// Finding where chance struck takes a trace.
inline constexpr std::uint32_t most_messages_shrunk = 100'000;
inline constexpr std::uint64_t most_shrinking_runs = 2000;

// A plan in which nothing is left to chance.
struct ExplicitPlan {
  std::vector<std::size_t> kept;   // positions of the scenario's own faults, ascending
  std::vector<sim::Fault> struck;  // each at one point

  std::size_t size() const { return kept.size() + struck.size(); }
  // The scenario with these faults in place of its own.
  scenario::Scenario applied_to(scenario::Scenario scenario) const;
  // The same for the text that it was loaded from.
  scenario::SourceText written_into(scenario::SourceText source) const;
};

inline scenario::Scenario without_faults(const scenario::Scenario& scenario) {
  return ExplicitPlan{}.applied_to(scenario);
}

// Makes the same run as the scenario did. The run must have kept its trace.
ExplicitPlan explicit_plan(const scenario::Scenario& scenario, const Run& run);

struct Shrunk {
  scenario::Promise promise{};  // the first that the seed broke; the plan breaks it too
  std::size_t faults_before = 0;
  ExplicitPlan plan;
  // No fault of it can be left out. False if the runs ran out, or `go_on` said no.
  bool is_minimal = false;
};

// None if the scenario keeps its promises, or if `go_on` says no before there is any plan.
std::optional<Shrunk> shrink(const scenario::Scenario& scenario, store::Backend backend,
                             const std::function<bool()>& go_on = {});

}  // namespace acklab::analysis::sweep
