#pragma once

#include <string>

#include "core/scenario/load.hpp"

namespace acklab::exports {

// All that a run is a function of.
struct RunInputs {
  scenario::SourceText source;
  scenario::LoadOptions options;
  std::string lane;  // empty for the base scenario

  // Puts these on top of its own.
  void add(const scenario::LoadOptions& later);
};

// Inputs that give the same run, less the value of every setting that the model does not use:
// passwords, keys and addresses are all among those. Each line keeps its number. They must load.
RunInputs without_credentials(RunInputs inputs);

}  // namespace acklab::exports
