#pragma once

#include <vector>

#include "core/scenario/load.hpp"
#include "core/scenario/reading/assignments.hpp"

// Producers and consumers: their settings, and how they fit together.
namespace acklab::scenario {

// Fills in the lane's `vendor`, `producers` and `consumers`, and adds to its `settings`.
void resolve_entries(const Assignments& assignments, const Location& file, Lane& lane,
                     Warnings& warnings);

// One consumer as these assignments would have it, for a `start` action.
ConsumerSettings resolve_instance(const Assignments& assignments, GroupId group,
                                  const Location& where, const Scenario& scenario,
                                  Warnings& warnings);

}  // namespace acklab::scenario
