#include <ostream>

#include "app/cli/commands.hpp"
#include "app/cli/json.hpp"
#include "core/export/export.hpp"

namespace acklab::cli {
namespace {

using analysis::sequence::Filter;

Filter filter_of(const Options& options, const scenario::Scenario& scenario) {
  const auto instant = [](const std::string& option, const std::string& text) {
    return sim::Instant{{read_option(option, scenario::types::duration(), text)}};
  };
  const ExportArguments& arguments = options.exported;
  Filter filter{.message = message_named(options.message, scenario)};
  if (arguments.from) filter.from = instant("--from", *arguments.from);
  if (arguments.to) filter.to = instant("--to", *arguments.to);
  if (filter.to < filter.from) throw scenario::BadInput(text::say("export.error.backwards"));
  if (arguments.housekeeping) filter.toggle(analysis::sequence::Topic::housekeeping);
  return filter;
}

exports::Request request_of(const Options& options, const scenario::Lane& lane) {
  const ExportArguments& arguments = options.exported;
  const std::string& title = lane.scenario.title;
  exports::Request request{
      .path = arguments.out,
      .title = title.empty() ? options.file.substr(options.file.rfind('/') + 1) : title,
      .lane = lane.name,
      .filter = filter_of(options, lane.scenario)};
  if (arguments.theme) {
    request.theme = static_cast<exports::Theme>(
        read_option("--theme", scenario::types::choice({"light", "dark"}), *arguments.theme));
  }
  return request;
}

analysis::Report export_scenario(const Options& options, const Console& console) {
  const scenario::ScenarioFile file = load_file(options.file, load_options(options), console);
  const scenario::Lane& lane = lane_named(file, options.lane);
  const exports::Request request = request_of(options, lane);
  check_request(lane.scenario, request);
  const analysis::Run run = traced_run(lane.scenario, options.file);
  warn_of_unfired_faults(file, {{&lane, run.report}}, console);
  export_run(lane.scenario, run, request);
  return run.report;
}

}  // namespace

Exit export_command(const Options& options, const Console& console) {
  exports::format_of(options.exported.out);
  const analysis::Report report = export_scenario(options, console);
  if (options.json) console.out << report_json(report);
  return Exit::done;
}

}  // namespace acklab::cli
