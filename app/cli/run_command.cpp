#include <ostream>

#include "app/cli/commands.hpp"
#include "app/cli/json.hpp"
#include "app/cli/report_text.hpp"
#include "core/analysis/run.hpp"
#include "core/messaging/names.hpp"

namespace acklab::cli {

Exit run_command(const Options& options, const Console& console) {
  const scenario::ScenarioFile file = load_file(options.file, load_options(options), console);
  const scenario::Lane& lane = lane_named(file, options.lane);
  const analysis::Run run =
      options.trace ? traced_run(lane.scenario, "--trace") : analysis::run(lane.scenario);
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
