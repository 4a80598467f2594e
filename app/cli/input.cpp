#include "app/cli/input.hpp"

#include "core/export/run_file/run_file.hpp"
#include "core/export/share/share_line.hpp"
#include "core/scenario/library.hpp"

namespace acklab::cli {

analysis::Run Input::take_run(const std::string& asker) {
  return stored ? std::move(*stored) : traced_run(lane.scenario, asker);
}

Input open_input(const std::string& path_or_name, const scenario::LoadOptions& options,
                 const std::optional<std::string>& lane, const Console& console) {
  Input input;
  std::optional<exports::StoredRun> stored;
  if (exports::is_share_argument(path_or_name)) {
    input.inputs = exports::open_share_line(path_or_name);
  } else if (exports::is_run_file(path_or_name)) {
    stored = exports::open_run_file(path_or_name);
    input.inputs = stored->inputs;
  } else {
    input.inputs.source = scenario::open_scenario(path_or_name);
  }
  input.inputs.add(options);
  input.file = load(input.inputs.source, input.inputs.options);
  for (const std::string& warning : input.file.warnings) console.warn(warning);
  const std::string& own_lane = stored ? stored->lane.name : input.inputs.lane;
  input.lane = lane_named(input.file, lane || own_lane.empty() ? lane : own_lane);
  input.inputs.lane = input.lane.name;

  if (!stored || !stored->is_run_of(options, lane)) return input;
  if (const auto warning = exports::revision_warning(*stored)) console.warn(*warning);
  input.stored = std::move(stored->run);
  return input;
}

Input open_input(const Options& options, const Console& console) {
  return open_input(options.file, load_options(options), options.lane, console);
}

}  // namespace acklab::cli
