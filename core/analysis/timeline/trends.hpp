#pragma once

#include <vector>

#include "core/analysis/run.hpp"

namespace acklab::analysis {

struct Sample {
  sim::Instant time;
  std::int64_t value = 0;
  MessageId message;  // the one that brought it about, if any did
};

// In order of time. A long one is thinned to a few hundred samples, which keep its peaks, its
// troughs and its last value.
using Series = std::vector<Sample>;

// How one consumer group fared over a run.
struct Trends {
  Series lag;         // as the report counts it
  Series latency;     // microseconds from falling due to the first effect, for each message
  Series duplicates;  // so far
  Series rows;        // in the group's table
  Series dedup_rows;  // empty if it keeps no ids
};

// The run must have kept its trace.
Trends trends_of(const Run& run, scenario::GroupId group);

}  // namespace acklab::analysis
