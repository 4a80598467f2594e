#pragma once

#include "core/analysis/explain/reruns.hpp"

namespace acklab::analysis {

// All that is said to one question, in the window and on the command line alike.
struct Answer {
  Explanation explanation;
  std::vector<Fix> fixes;
};

// `lane` is one that `source` loads to, and the evidence is of its run.
Answer answer(const scenario::SourceText& source, const scenario::Lane& lane,
              const Evidence& evidence, const Question& question, const GiveUp& give_up = {});

struct Story {
  std::vector<Step> steps;
  std::size_t left_out = 0;  // from the middle of a long one, before `steps[gap]`
  std::size_t gap = 0;
};

// What happened to a message, from first to last.
Story story_of(const Evidence& evidence, MessageId message);

}  // namespace acklab::analysis
