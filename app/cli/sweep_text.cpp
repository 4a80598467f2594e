#include <algorithm>

#include "app/cli/sweep_report.hpp"
#include "app/cli/text_table.hpp"
#include "core/analysis/sweep/figures.hpp"
#include "core/analysis/words.hpp"
#include "core/scenario/fault_text.hpp"
#include "core/scenario/settings/presets.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::cli {
namespace {

namespace sweep = analysis::sweep;

using sweep::Tally;
using text::arg;
using text::say;

std::string column_name(std::string_view field) {
  return say("sweep.column." + std::string(field));
}

// The varied keys, and then these columns.
template <typename Cells>
std::string sweep_table(const SweepReport& report, const std::vector<std::string>& columns,
                        Cells cells_of) {
  const auto joined = [](std::vector<std::string> left, const std::vector<std::string>& right) {
    left.insert(left.end(), right.begin(), right.end());
    return left;
  };
  std::vector<std::string> keys;
  keys.reserve(report.variations.size());
  for (const sweep::Variation& variation : report.variations) keys.push_back(variation.key);
  TextTable table;
  table.add(joined(keys, columns));
  table.add_rule();
  for (const SweepReport::Row& row : report.rows)
    table.add(joined(row.values, cells_of(row.tally)));
  return table.text();
}

std::string anomaly_table(const SweepReport& report) {
  using sweep::Anomaly;
  std::vector kinds{Anomaly::lost, Anomaly::duplicates};
  if (report.lab == scenario::Lab::messaging) kinds.push_back(Anomaly::order_breaks);
  for (const Anomaly rare : {Anomaly::dead_lettered, Anomaly::pending}) {
    const auto has_it = [&](const SweepReport::Row& row) { return row.tally[rare].sum > 0; };
    if (std::ranges::any_of(report.rows, has_it)) kinds.push_back(rare);
  }
  std::vector columns{column_name("broken")};
  for (const Anomaly kind : kinds) columns.push_back(column_name(name_of(kind)));
  return sweep_table(report, columns, [&](const Tally& tally) {
    std::vector cells{share_words(tally.broken())};
    for (const Anomaly kind : kinds) cells.push_back(share_words(tally.rate(kind)));
    return cells;
  });
}

std::string cost_table(const SweepReport& report) {
  std::vector<std::string> columns(sweep::cost_fields.size());
  std::ranges::transform(sweep::cost_fields, columns.begin(), column_name);
  return sweep_table(report, columns, [](const Tally& tally) {
    std::vector<std::string> cells;
    cells.reserve(tally.costs.size());
    for (const sweep::Sample& cost : tally.costs) cells.push_back(mean_words(mean_of(cost)));
    return cells;
  });
}

std::string plan_size_words(std::size_t count) {
  return say(count == 1 ? "sweep.one_fault" : "sweep.faults",
             arg("count", analysis::count_words(count)));
}

}  // namespace

std::string failure_text(const SweepReport& report) {
  const SweepReport::Failure& failure = *report.failure;
  const SweepReport::Row& row = report.rows[failure.row];
  std::string seed = std::to_string(failure.seed);
  if (!report.variations.empty()) {
    seed = say(
        "sweep.with", arg("seed", seed),
        arg("settings", printable(scenario::join(assignments_of(report.variations, row.values)))));
  }
  if (!failure.shrunk) {
    return say(failure.is_too_long ? "sweep.too_long_to_shrink" : "sweep.not_shrunk",
               arg("seed", seed),
               arg("limit", analysis::count_words(sweep::most_messages_shrunk))) +
           '\n';
  }
  std::string_view key = failure.shrunk->is_minimal ? "sweep.shrunk" : "sweep.partly_shrunk";
  if (failure.faults.empty()) key = "sweep.needs_no_fault";
  std::string words = say(key, arg("seed", seed), arg("promise", name_of(failure.shrunk->promise)),
                          arg("before", plan_size_words(failure.shrunk->faults_before)),
                          arg("after", plan_size_words(failure.faults.size()))) +
                      '\n';
  for (const sim::Fault& fault : failure.faults) {
    words += "\n# " + scenario::describe(fault) + '\n' + scenario::to_toml(fault);
  }
  return words;
}

std::string sweep_text(const SweepReport& report) {
  if (report.seeds_done() == 0) return {};
  std::string words = say(
      "sweep.heading", arg("runs", analysis::count_words(report.total(&Tally::runs))),
      arg("first", report.seeds.first), arg("last", report.seeds.first + report.seeds_done() - 1));
  words += "\n\n" + anomaly_table(report) + '\n';
  if (report.lab == scenario::Lab::messaging) words += cost_table(report) + '\n';
  words += say(analysis::key_in(report.lab, "sweep.method")) + '\n';
  for (const auto& [count, key] : {std::pair{&Tally::stuck_runs, "sweep.stuck"},
                                   std::pair{&Tally::limit_runs, "sweep.limit"}}) {
    if (report.total(count) == 0) continue;
    words += say(analysis::key_in(report.lab, key),
                 arg("count", analysis::count_words(report.total(count)))) +
             '\n';
  }
  return words + '\n' + (report.failure ? failure_text(report) : say("sweep.none_broken") + '\n');
}

}  // namespace acklab::cli
