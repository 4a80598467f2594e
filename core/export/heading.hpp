#pragma once

#include <string>
#include <vector>

#include "core/analysis/sequence/layout.hpp"

namespace acklab::exports {

// What a diagram needs said about it to be understood away from its scenario.
struct Heading {
  struct Outcome {
    std::string words;
    bool is_harmless = false;
  };

  std::string title;
  std::string conditions;         // "Kafka · At least once · seed 1 · message 2 only"
  std::vector<Outcome> outcomes;  // of the whole run, for each consumer group
  std::string faults;
  std::string footer;
};

Heading heading_of(const analysis::sequence::Layout& layout, const std::string& title,
                   const std::string& lane);

}  // namespace acklab::exports
