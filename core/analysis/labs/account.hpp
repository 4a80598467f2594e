#pragma once

#include <map>

#include "core/analysis/explain/explanation.hpp"
#include "core/analysis/explain/remedies.hpp"

namespace acklab::analysis {

// Gathers the steps of an explanation in the batch or lake lab, in any order.
class Account {
 public:
  Account(const scenario::Scenario& scenario, const Run& run) : scenario_(scenario), run_(run) {}

  // Does nothing for a kind of record that the lab does not tell of.
  void tell(sim::RecordId id);
  // The faults that struck the node, or a link of it, in that stretch.
  void tell_faults(sim::NodeId node, Stretch stretch);

  // For work that never ended: the last strike of each fault.
  void tell_lasting_faults();

  Explanation conclude(const Question& question, std::string heading, std::string conclusion) &&;

 private:
  const scenario::Scenario& scenario_;
  const Run& run_;
  std::map<sim::RecordId, Step> steps_;
};

// "The job crashed after it commits 2026-01-10", for a fault_struck record.
Step step_for_strike(const scenario::Scenario& scenario, const Run& run, sim::RecordId strike);

// A remedy whose label is that entry of the catalogue.
template <typename... Fields>
Remedy remedy_of(std::string_view label, std::vector<std::string> assignments,
                 const Fields&... fields) {
  return {text::say(label, fields...), std::move(assignments)};
}

}  // namespace acklab::analysis
