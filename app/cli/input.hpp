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

// Opens a file, a bundled scenario or the scenario in a run file, and prints its warnings.
scenario::ScenarioFile load_file(const std::string& path_or_name,
                                 const scenario::LoadOptions& options, const Console& console);
// The base scenario, if there is no name.
const scenario::Lane& lane_named(const scenario::ScenarioFile& file,
                                 const std::optional<std::string>& name);
// The file's lanes, or else its base scenario. Warns of those that are left out.
std::vector<const scenario::Lane*> lanes_to_compare(const scenario::ScenarioFile& file,
                                                    const Console& console);

// Runs it and keeps the trace, or refuses a workload too long for that in the name of `asker`.
analysis::Run traced_run(const scenario::Scenario& scenario, const std::string& asker,
                         store::Backend backend = store::Backend::sqlite);
}  // namespace acklab::cli
