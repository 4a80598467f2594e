#pragma once

#include <string>
#include <vector>

#include "core/scenario/input.hpp"
#include "core/scenario/scenario.hpp"

namespace acklab::scenario {

struct ConsumerLocations {
  Location name;
  Location from;
  Location to;
};

struct PipelineLocations {
  Location broker;
  std::vector<Location> producer_names;
  std::vector<ConsumerLocations> consumers;
};

// Every topic, exchange or queue that something writes to.
std::vector<std::string> topics_of(const Scenario& scenario);

// Refuses names that clash, a source that nothing writes, and a cycle. Warns of a producer that
// no consumer reads.
void check_pipeline(const Scenario& scenario, const PipelineLocations& locations,
                    Warnings& warnings);

// Refuses a finished scenario that has too many nodes or replicas, or lasts too long.
void check_size(const Scenario& scenario, const Location& file);

}  // namespace acklab::scenario
