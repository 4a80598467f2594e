#include "app/cli/commands.hpp"

#include <algorithm>
#include <charconv>
#include <ostream>

#include "app/cli/input.hpp"
#include "app/cli/text_table.hpp"
#include "core/export/lake_folder.hpp"
#include "core/export/run_file/run_file.hpp"
#include "core/scenario/fault_text.hpp"
#include "core/scenario/library.hpp"
#include "core/scenario/settings/resolver.hpp"
#include "core/scenario/spelling.hpp"
#include "core/scenario/translation.hpp"

namespace acklab::cli {

using text::arg;
using text::say;

void Console::warn(std::string_view message) const {
  err << say("cli.warning", arg("message", printable(message))) << '\n';
}

void Console::error(std::string_view message) const {
  err << say("cli.error", arg("message", printable(message))) << '\n';
}

std::int64_t read_option(const std::string& option, const scenario::ValueType& type,
                         const std::string& text) {
  const auto number = parse_value(type, text).value.number;
  if (!number) refuse_value({"acklab"}, option, type, text);
  return *number;
}

exports::Theme read_theme(const std::string& text) {
  const auto themes =
      scenario::types::choice({exports::theme_names.begin(), exports::theme_names.end()});
  return static_cast<exports::Theme>(read_option("--theme", themes, text));
}

scenario::LoadOptions load_options(const Options& options) {
  scenario::LoadOptions load{options.overrides};
  if (options.seed) {
    const scenario::ValueType& type = scenario::find_setting("seed")->type;
    if (parse_value(type, *options.seed).fit != scenario::Fit::good) {
      refuse_value({"--seed"}, "seed", type, *options.seed);
    }
    load.overrides.push_back("seed=" + *options.seed);
  }
  for (const std::string& path : options.configs) {
    load.configs.push_back(scenario::read_source(path));
  }
  return load;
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

namespace {

void check_is_for(scenario::Lab lab, const std::string& option,
                  const scenario::Scenario& scenario) {
  if (scenario.lab == lab) return;
  scenario::refuse({option}, "cli.other_lab", arg("lab", name_of(lab)),
                   arg("chosen", name_of(scenario.lab)));
}

}  // namespace

void check_dir(const std::optional<std::string>& dir, const scenario::Scenario& scenario) {
  if (!dir) return;
  check_is_for(scenario::Lab::lake, "--dir", scenario);
  exports::check_lake_folder(*dir);
}

sim::Subject subject_named(const Options& options, const scenario::Scenario& scenario) {
  const std::optional<std::string>& number = options.message;
  if (number) check_is_for(scenario::Lab::messaging, "--message", scenario);
  if (options.date) {
    check_is_for(scenario::Lab::batch, "--date", scenario);
    return {
        static_cast<std::uint32_t>(read_option("--date", scenario::types::date(), *options.date))};
  }
  if (!number) return {};
  scenario::MessageId message{0};
  const char* const end = number->data() + number->size();
  if (std::from_chars(number->data(), end, message.value).ptr != end || message.value == 0 ||
      message.value > scenario.workload.size()) {
    scenario::refuse({"--message"}, "cli.no_such_message", arg("number", *number),
                     arg("count", scenario.workload.size()));
  }
  return message;
}

analysis::Run traced_run(const scenario::Scenario& scenario, const std::string& asker,
                         store::Backend backend) {
  if (scenario.workload.size() > exports::most_messages_saved) {
    scenario::refuse({asker}, "cli.trace_too_long", arg("limit", exports::most_messages_saved));
  }
  return analysis::run(scenario, sim::Keep::trace, {}, backend);
}

void warn_of_unfired_faults(const scenario::ScenarioFile& file,
                            const std::vector<LaneResult>& results, const Console& console) {
  for (std::size_t index = 0; index < file.fault_locations.size(); ++index) {
    std::vector<std::string> lanes;
    for (const LaneResult& result : results) {
      if (std::ranges::binary_search(result.report.unfired_faults, index + 1)) {
        lanes.push_back(result.lane->name);
      }
    }
    if (lanes.empty()) continue;
    console.warn(remark(file.fault_locations[index],
                        lanes.front().empty() ? "cli.unfired" : "cli.unfired_in",
                        arg("number", index + 1), arg("lanes", scenario::join(lanes)),
                        arg("fault", scenario::describe(file.base.scenario.faults[index]))));
  }
}

}  // namespace acklab::cli
