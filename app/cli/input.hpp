#pragma once

#include <optional>

#include "app/cli/commands.hpp"
#include "core/analysis/run.hpp"
#include "core/export/run_file/inputs.hpp"

namespace acklab::cli {

// What a command's FILE names, with the command line's settings on top: a scenario file, a bundled
// scenario or a run file.
struct Input {
  exports::RunInputs inputs;
  scenario::ScenarioFile file;
  scenario::Lane lane;  // the one that --lane names, else a run file's own, else the base
  // A run file's run, unless the command line asks for another.
  std::optional<analysis::Run> stored;

  // That one, or else a new one with its trace, as `traced_run` makes it.
  analysis::Run take_run(const std::string& asker);
};

// Prints the scenario's warnings.
Input open_input(const std::string& path_or_name, const scenario::LoadOptions& options,
                 const std::optional<std::string>& lane, const Console& console);
Input open_input(const Options& options, const Console& console);

}  // namespace acklab::cli
