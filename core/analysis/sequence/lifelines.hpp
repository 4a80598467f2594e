#pragma once

#include <string>
#include <vector>

#include "core/analysis/run.hpp"

namespace acklab::analysis::sequence {

using LifelineId = sim::Id<struct LifelineTag, std::uint16_t>;

struct Lifeline {
  std::string name;
  sim::NodeId node;  // none for a database
};

// From upstream to downstream, with each database beside those who write to it.
struct Lifelines {
  std::vector<Lifeline> all;
  std::vector<LifelineId> of_node;
  std::vector<LifelineId> database_of_node;  // none if it has no database

  const Lifeline& operator[](LifelineId id) const { return all[id.value]; }
};

Lifelines lifelines_of(const scenario::Scenario& scenario, const Run& run);

}  // namespace acklab::analysis::sequence
