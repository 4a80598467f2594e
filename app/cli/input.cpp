#include "app/cli/input.hpp"

#include "core/export/run_file/run_file.hpp"
#include "core/export/share/share_line.hpp"
#include "core/scenario/library.hpp"
#include "core/scenario/spelling.hpp"
#include "core/scenario/translation.hpp"

namespace acklab::cli {

using text::arg;
using text::say;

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

scenario::ScenarioFile load_file(const std::string& path_or_name,
                                 const scenario::LoadOptions& options, const Console& console) {
  return open_input(path_or_name, options, std::nullopt, console).file;
}

const scenario::Lane& lane_named(const scenario::ScenarioFile& file,
                                 const std::optional<std::string>& name) {
  if (!name) return file.base;
  if (const scenario::Lane* lane = lane_called(file, *name)) return *lane;
  std::vector<std::string> names;
  names.reserve(file.lanes.size());
  for (const scenario::Lane& lane : file.lanes) names.push_back("\"" + lane.name + "\"");
  std::vector<std::string> causes{
      say("cli.no_such_lane", arg("name", *name), arg("lanes", scenario::join(names)))};
  causes.insert(causes.end(), file.lanes_left_out.begin(), file.lanes_left_out.end());
  throw scenario::BadInput(scenario::join(causes, "; "));
}

std::vector<const scenario::Lane*> lanes_to_compare(const scenario::ScenarioFile& file,
                                                    const Console& console) {
  for (const std::string& reason : file.lanes_left_out) console.warn(reason);
  if (file.lanes.empty() && file.lanes_left_out.empty()) return {&file.base};
  std::vector<const scenario::Lane*> lanes;
  lanes.reserve(file.lanes.size());
  for (const scenario::Lane& lane : file.lanes) lanes.push_back(&lane);
  return lanes;
}

analysis::Run traced_run(const scenario::Scenario& scenario, const std::string& asker,
                         store::Backend backend) {
  if (scenario.workload.size() > exports::most_messages_saved) {
    scenario::refuse({asker}, "cli.trace_too_long", arg("limit", exports::most_messages_saved));
  }
  return analysis::run(scenario, sim::Keep::trace, {}, backend);
}

}  // namespace acklab::cli
