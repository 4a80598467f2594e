#include <ostream>

#include "app/cli/input.hpp"
#include "app/cli/json.hpp"
#include "app/cli/report_text.hpp"
#include "app/cli/reported_run.hpp"

namespace acklab::cli {

Exit compare_command(const Options& options, const Console& console) {
  Input input = open_input(options, console);
  const scenario::ScenarioFile& file = input.file;
  input.lane = file.base;  // even of a run file, since the heading is what all lanes share
  std::vector<LaneResult> results;
  results.reserve(options.lanes.size());
  for (const std::string& name : options.lanes) results.push_back({&lane_named(file, name)});
  if (results.empty()) {
    for (const scenario::Lane* lane : lanes_to_compare(file, console)) results.push_back({lane});
  }
  if (results.empty()) scenario::refuse({options.file}, "cli.no_lanes");
  for (LaneResult& result : results) {
    result = result_of(*result.lane, run_to_report(result.lane->scenario, options), options);
  }
  warn_of_unfired_faults(file, results, console);
  console.out << (options.json ? lanes_json(results) : report_text(input, results));
  return Exit::done;
}

}  // namespace acklab::cli
