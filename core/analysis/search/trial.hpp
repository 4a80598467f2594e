#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/analysis/run.hpp"

// One run of a scenario with more faults than its own, and how it is judged.
namespace acklab::analysis {

// Summed over the groups that are judged: those that forward to no other. What a stage of a
// pipeline repeats is no harm if the next stage drops it.
struct Outcome {
  Status status{};
  std::vector<scenario::Promise> broken;
  std::uint64_t lost = 0;
  std::uint64_t duplicates = 0;
  std::uint64_t order_breaks = 0;
  std::uint64_t dead_lettered = 0;
  std::uint64_t pending = 0;
  std::uint64_t failed = 0;
  std::optional<std::string> script_error;
  bool all_struck = true;  // each of the added faults

  // A run that met the event limit was cut short, and proves nothing either way.
  bool breaks_promise() const { return !broken.empty() && status != Status::limit; }
  friend bool operator==(const Outcome&, const Outcome&) = default;
};

bool is_judged(const scenario::Scenario& scenario, scenario::GroupId group);
Outcome outcome_of(const scenario::Scenario& scenario, const Report& report);

// Runs one plan after another on a single copy of the scenario. Each thread needs its own.
class Trials {
 public:
  explicit Trials(scenario::Scenario scenario);

  void clear_plan();
  void add(sim::Fault fault) { scenario_.faults.push_back(std::move(fault)); }
  Run run(sim::Keep keep) const;
  Outcome judge(const Report& report) const;

 private:
  scenario::Scenario scenario_;
  std::size_t own_faults_;
};

Outcome try_plan(const scenario::Scenario& scenario, std::span<const sim::Fault> plan);

}  // namespace acklab::analysis
