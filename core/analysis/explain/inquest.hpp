#pragma once

#include "core/analysis/explain/answers.hpp"

namespace acklab::analysis {

// The answers to a run's first questions, with every fix searched.
struct Inquest {
  std::vector<Answer> answers;
  std::size_t unanswered = 0;
};

// About that message alone, if it is one. The rest is as for `answer`.
Inquest hold_inquest(const scenario::SourceText& source, const scenario::Lane& lane,
                     const Evidence& evidence, MessageId message, std::size_t most_answers);

}  // namespace acklab::analysis
