#include <filesystem>
#include <ostream>

#include "app/cli/data_report_text.hpp"
#include "app/cli/input.hpp"
#include "app/cli/json.hpp"
#include "app/cli/report_text.hpp"
#include "app/cli/reported_run.hpp"
#include "app/cli/text_table.hpp"
#include "core/analysis/record_names.hpp"
#include "core/export/atomic_file.hpp"
#include "core/export/lake_folder.hpp"
#include "core/export/run_file/run_file.hpp"
#include "core/messaging/names.hpp"

namespace acklab::cli {
namespace {

// Before the run, so that a refusal comes at once.
void check_may_save(const Options& options) {
  std::error_code absent;
  if (std::filesystem::equivalent(*options.save, options.file, absent)) {
    throw exports::CannotSave(*options.save, text::phrase("run_file.is_input"));
  }
  exports::check_may_replace(*options.save);
}

analysis::Run run_of(Input& input, const Options& options) {
  // What is saved is this release's own run, whatever made the one that was read.
  if (options.save) return traced_run(input.lane.scenario, "--save", options.store);
  if (input.stored) return std::move(*input.stored);
  if (options.trace) return traced_run(input.lane.scenario, "--trace", options.store);
  return run_to_report(input.lane.scenario, options);
}

}  // namespace

Exit run_command(const Options& options, const Console& console) {
  Input input = open_input(options, console);
  if (options.save) check_may_save(options);
  check_dir(options.dir, input.lane.scenario);
  const analysis::Run run = run_of(input, options);
  for (std::size_t index = 0; options.trace && index < run.trace.size(); ++index) {
    console.err << analysis::spell(run.topology, sim::RecordId::at(index), run.trace[index]) + '\n';
  }
  if (options.save) exports::save_run_file(*options.save, input.inputs, input.lane, run);
  if (options.dir) exports::save_lake_folder(*options.dir, *run.lake);
  const std::vector<LaneResult> results{result_of(input.lane, run, options)};
  warn_of_unfired_faults(input.file, results, console);
  console.out << (options.json ? report_json(results.front())
                               : report_text(input, results, batch_tables_text(run)));
  if (!run.report.script_error) return Exit::done;
  console.err << printable(run.report.script_error->text()) << '\n';
  return Exit::bad_input;
}

}  // namespace acklab::cli
