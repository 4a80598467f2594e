#include <ostream>

#include "app/cli/commands.hpp"
#include "app/cli/json.hpp"
#include "app/cli/report_text.hpp"
#include "core/analysis/run.hpp"
#include "core/messaging/names.hpp"

namespace acklab::cli {
namespace {

// A trace is held in memory, at a few dozen records a message.
constexpr std::uint32_t longest_traced_workload = 100'000;

}  // namespace

Exit run_command(const Options& options, const Console& console) {
  const scenario::ScenarioFile file = load_file(options.file, load_options(options), console);
  const scenario::Lane& lane = lane_named(file, options.lane);
  if (options.trace && lane.scenario.workload.size() > longest_traced_workload) {
    scenario::refuse({"--trace"}, "cli.trace_too_long",
                     text::arg("limit", longest_traced_workload));
  }
  const analysis::Run run =
      analysis::run(lane.scenario, options.trace ? sim::Keep::trace : sim::Keep::nothing);
  for (std::size_t index = 0; index < run.trace.size(); ++index) {
    console.err << messaging::spell(run.topology, sim::RecordId::at(index), run.trace[index]) +
                       '\n';
  }
  const std::vector<LaneResult> results{{&lane, run.report}};
  warn_of_unfired_faults(file, results, console);
  console.out << (options.json ? report_json(run.report) : report_text(lane.scenario, results));
  return Exit::done;
}

}  // namespace acklab::cli
