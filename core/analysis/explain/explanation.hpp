#pragma once

#include <string>
#include <vector>

#include "core/analysis/explain/evidence.hpp"
#include "core/analysis/explain/question.hpp"

namespace acklab::analysis {

struct Step {
  sim::RecordId record;
  sim::Instant time;
  std::string sentence;
  std::vector<std::size_t> faults;  // that it tells of, by position in the plan, from 0
};

struct Explanation {
  Question question;
  std::string heading;
  std::vector<Step> steps;  // in the order that they happened

  bool names_fault(std::size_t position) const;
};

std::string heading_of(const Evidence& evidence, const Question& question);

// The chain of causes, from the trace and the settings alone.
Explanation explain(const Evidence& evidence, const Question& question);

// Adds a fault to the chain that matters only through its timing, which no trace can show.
void add_timing_fault(const Evidence& evidence, Explanation& explanation, sim::RecordId strike);

}  // namespace acklab::analysis
