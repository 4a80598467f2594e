#include <ostream>

#include "app/cli/input.hpp"
#include "app/cli/json.hpp"
#include "app/cli/reported_run.hpp"
#include "core/export/export.hpp"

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

}  // namespace

Exit export_command(const Options& options, const Console& console) {
  exports::format_of(options.exported.out);
  Input input = open_input(options, console);
  const exports::Request request = request_of(options, input);
  check_request(input.lane.scenario, request);
  const analysis::Run run = input.take_run(options.file);
  const LaneResult result = result_of(input.lane, run, options);
  warn_of_unfired_faults(input.file, {result}, console);
  export_run(input.lane.scenario, run, request);
  if (options.json) console.out << report_json(result);
  return Exit::done;
}

}  // namespace acklab::cli
