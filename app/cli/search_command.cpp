#include <ostream>

#include "app/cli/found_scenario.hpp"
#include "app/cli/input.hpp"
#include "app/cli/json.hpp"
#include "app/cli/long_work.hpp"
#include "core/analysis/search/search_words.hpp"
#include "core/scenario/editing/edits.hpp"
#include "core/scenario/fault_text.hpp"

namespace acklab::cli {
namespace {

using text::arg;
using text::say;

analysis::SearchOptions search_options_of(const Options& options) {
  using scenario::types::number;
  const SearchArguments& arguments = options.search;
  analysis::SearchOptions search{
      .most_faults = static_cast<std::uint32_t>(
          read_option("--faults", number(0, analysis::most_faults_searched), arguments.faults)),
      .jobs = jobs_of(options)};
  if (arguments.most_runs) {
    search.most_runs = static_cast<std::uint64_t>(
        read_option("--max-runs", number(1, scenario::int32_max), *arguments.most_runs));
  }
  return search;
}

// Before the search, so that a refusal comes at once.
void check_may_search(const Options& options, const scenario::Scenario& scenario) {
  if (scenario.promises.empty()) scenario::refuse({options.file}, "search.command.no_promise");
  if (scenario.workload.size() > analysis::most_messages_searched) {
    scenario::refuse({options.file}, "search.command.too_many_messages",
                     arg("limit", analysis::most_messages_searched));
  }
  if (options.search.out) check_may_write_scenario(*options.search.out, options.file);
}

analysis::SearchResult search_with_progress(const scenario::Scenario& scenario,
                                            analysis::SearchOptions options,
                                            const Console& console) {
  LongWork work(console);
  options.watch = [&](const analysis::SearchProgress& progress) {
    return work.goes_on([&] { return progress_words(progress); });
  };
  return analysis::search(scenario, options);
}

std::string search_text(const analysis::SearchResult& result) {
  std::string text = verdict_words(result) + '\n';
  for (const sim::Fault& fault : result.plan) {
    text += say("search.command.fault", arg("fault", scenario::describe(fault))) + '\n';
  }
  text += '\n';
  for (const std::string& line : bounds_words(result)) text += line + '\n';
  return text;
}

void save_counterexample(const std::string& path, const Input& input,
                         const analysis::SearchResult& result, const Console& console) {
  scenario::SourceText found = scenario::with_options(input.inputs.source, input.inputs.options);
  for (const sim::Fault& fault : result.plan) found = scenario::with_fault(std::move(found), fault);
  save_found_scenario(path, found.text, input.lane, console);
}

}  // namespace

Exit search_command(const Options& options, const Console& console) {
  const analysis::SearchOptions bounds = search_options_of(options);
  const Input input = open_input(options, console);
  check_may_search(options, input.lane.scenario);
  const analysis::SearchResult result = search_with_progress(input.lane.scenario, bounds, console);
  console.out << (options.json ? search_json(result) : search_text(result));
  if (result.shortfall == analysis::Shortfall::cancelled) return Exit::interrupted;
  if (result.verdict != analysis::Verdict::broken) return Exit::done;
  if (options.search.out) save_counterexample(*options.search.out, input, result, console);
  return Exit::failed;
}

}  // namespace acklab::cli
