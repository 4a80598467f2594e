#include <deque>
#include <ostream>

#include "app/cli/input.hpp"
#include "app/cli/json.hpp"
#include "app/cli/json_line.hpp"
#include "app/cli/reported_run.hpp"
#include "core/course/challenges/library.hpp"
#include "core/course/worksheet/worksheet.hpp"
#include "core/export/atomic_file.hpp"
#include "core/export/export.hpp"
#include "core/export/page/page.hpp"
#include "core/export/web/document.hpp"

namespace acklab::cli {
namespace {

using analysis::sequence::Filter;

Filter filter_of(const Options& options, const scenario::Scenario& scenario) {
  const auto instant = [](const std::string& option, const std::string& text) {
    return sim::Instant{{read_option(option, scenario::types::duration(), text)}};
  };
  const ExportArguments& arguments = options.exported;
  Filter filter{.message = subject_named(options, scenario)};
  if (arguments.from) filter.from = instant("--from", *arguments.from);
  if (arguments.to) filter.to = instant("--to", *arguments.to);
  if (filter.to < filter.from) throw scenario::BadInput(text::say("export.error.backwards"));
  if (arguments.housekeeping) filter.toggle(analysis::sequence::Topic::housekeeping);
  return filter;
}

exports::Request request_of(const Options& options, const Input& input) {
  const scenario::Lane& lane = input.lane;
  const std::string& name = input.inputs.source.name;
  const ExportArguments& arguments = options.exported;
  const std::string& title = lane.scenario.title;
  exports::Request request{.path = arguments.out,
                           .title = title.empty() ? name.substr(name.rfind('/') + 1) : title,
                           .lane = lane.name,
                           .filter = filter_of(options, lane.scenario)};
  if (arguments.theme) request.theme = read_theme(*arguments.theme);
  return request;
}

// A run file's own run, or the lane that was asked for, or else those that `compare` runs.
std::vector<const scenario::Lane*> lanes_to_play(const Input& input, const Console& console) {
  if (input.stored || !input.lane.name.empty()) return {&input.lane};
  std::vector<const scenario::Lane*> lanes = lanes_to_compare(input.file, console);
  if (lanes.empty()) lanes.push_back(&input.lane);
  return lanes;
}

void export_page(const Options& options, const Console& console) {
  Input input = open_input(options, console);
  const exports::Request request = request_of(options, input);
  const std::vector<const scenario::Lane*> lanes = lanes_to_play(input, console);
  for (const scenario::Lane* lane : lanes) exports::check_fits_page(lane->scenario, request.path);

  std::deque<analysis::Run> runs;
  std::deque<analysis::Timeline> timelines;
  std::vector<exports::PlayedLane> played;
  std::vector<LaneResult> results;
  for (const scenario::Lane* lane : lanes) {
    runs.push_back(input.stored ? std::move(*input.stored)
                                : traced_run(lane->scenario, request.path));
    timelines.push_back(fold_trace(runs.back()));
    played.push_back({*lane, runs.back(), timelines.back()});
    results.push_back(result_of(*lane, runs.back(), options));
  }
  warn_of_unfired_faults(input.file, results, console);
  save_page(played, {.path = request.path,
                     .title = request.title,
                     .inputs = input.inputs,
                     .theme = options.exported.theme ? std::optional(request.theme) : std::nullopt,
                     .filter = request.filter});
  if (options.json) console.out << lanes_json(results);
}

void export_lane(const Options& options, const Console& console) {
  exports::format_of(options.exported.out);
  Input input = open_input(options, console);
  const exports::Request request = request_of(options, input);
  check_request(input.lane.scenario, request);
  const analysis::Run run = input.take_run(options.file);
  const LaneResult result = result_of(input.lane, run, options);
  warn_of_unfired_faults(input.file, {result}, console);
  export_run(input.lane.scenario, run, request);
  if (options.json) console.out << report_json(result);
}

void export_worksheet(const Options& options, const Console& console) {
  const ExportArguments& arguments = options.exported;
  if (!exports::names_a_page(arguments.out))
    scenario::refuse({arguments.out}, "worksheet.error.ending");
  for (const auto& [option, is_given] : std::initializer_list<std::pair<const char*, bool>>{
           {"--set", !options.overrides.empty()},
           {"--seed", options.seed.has_value()},
           {"--config", !options.configs.empty()},
           {"--lane", options.lane.has_value()},
           {"--message", options.message.has_value()},
           {"--date", options.date.has_value()},
           {"--from", arguments.from.has_value()},
           {"--to", arguments.to.has_value()},
           {"--housekeeping", arguments.housekeeping}}) {
    if (is_given) scenario::refuse({option}, "worksheet.error.option");
  }
  std::optional<exports::Theme> theme;
  if (arguments.theme) theme = read_theme(*arguments.theme);
  const course::Challenge challenge = course::open_challenge(options.file, options.courses);
  exports::save_file(arguments.out, worksheet_of(challenge, theme));
  if (options.json)
    console.out << line_of({{"challenge", challenge.name}, {"path", arguments.out}});
}

}  // namespace

Exit export_command(const Options& options, const Console& console) {
  if (options.exported.worksheet) {
    export_worksheet(options, console);
  } else if (!options.courses.empty()) {
    scenario::refuse({"--course"}, "worksheet.error.needs_worksheet");
  } else if (exports::names_a_page(options.exported.out)) {
    export_page(options, console);
  } else {
    export_lane(options, console);
  }
  return Exit::done;
}

}  // namespace acklab::cli
