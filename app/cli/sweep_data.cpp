#include <fmt/format.h>

#include "app/cli/json_line.hpp"
#include "app/cli/sweep_report.hpp"
#include "core/export/trace_table.hpp"
#include "core/scenario/fault_text.hpp"
#include "core/scenario/settings/presets.hpp"
#include "core/scenario/spelling.hpp"

// A sweep for programs. CSV has the fields of JSON's rows, flattened.
namespace acklab::cli {
namespace {

namespace sweep = analysis::sweep;

using sweep::Tally;

// Further digits would be noise.
double to_six_digits(double number) {
  return scenario::parse_real(fmt::format("{:.6g}", number)).value_or(number);
}

Json rate_json(const sweep::Estimate& estimate) {
  return {{"rate", to_six_digits(estimate.value)},
          {"low", to_six_digits(estimate.low)},
          {"high", to_six_digits(estimate.high)}};
}

Json anomaly_json(const sweep::Sample& counts, std::uint32_t messages) {
  Json object = rate_json(rate_of(counts, messages));
  object["count"] = static_cast<std::uint64_t>(counts.sum);
  object["runs"] = counts.nonzero_runs;
  object["sum_of_squares"] = counts.sum_of_squares;
  return object;
}

Json cost_json(const sweep::Sample& sample) {
  const std::optional<sweep::Mean> mean = mean_of(sample);
  const bool has_bounds = mean && mean->margin;
  return {{"mean", mean ? Json(to_six_digits(mean->value)) : Json()},
          {"low", has_bounds ? Json(to_six_digits(mean->bounds().low)) : Json()},
          {"high", has_bounds ? Json(to_six_digits(mean->bounds().high)) : Json()},
          {"runs", sample.runs}};
}

Json tally_json(const Tally& tally) {
  Json object{{"runs", tally.runs},
              {"broken_runs", tally.broken_runs},
              {"stuck_runs", tally.stuck_runs},
              {"limit_runs", tally.limit_runs},
              {"messages", tally.runs * tally.messages},
              {"first_broken_seed", nullptr},
              {"broken", rate_json(tally.broken())}};
  if (tally.first_broken_seed) object["first_broken_seed"] = *tally.first_broken_seed;
  for (std::size_t kind = 0; kind < tally.anomalies.size(); ++kind) {
    object[sweep::anomaly_fields.at(kind)] = anomaly_json(tally.anomalies.at(kind), tally.messages);
  }
  for (std::size_t kind = 0; kind < tally.costs.size(); ++kind) {
    object[sweep::cost_fields.at(kind)] = cost_json(tally.costs.at(kind));
  }
  return object;
}

Json varied_json(const SweepReport& report, const SweepReport::Row& row) {
  Json object = Json::object();
  for (std::size_t index = 0; index < row.values.size(); ++index) {
    object[report.variations[index].key] = row.values[index];
  }
  return object;
}

Json failure_json(const SweepReport& report) {
  if (!report.failure) return nullptr;
  const SweepReport::Failure& failure = *report.failure;
  Json object{{"seed", failure.seed},
              {"settings", varied_json(report, report.rows[failure.row])},
              {"shrunk", nullptr}};
  if (!failure.shrunk) return object;
  Json plan = Json::array();
  for (const sim::Fault& fault : failure.faults) plan.push_back(scenario::describe(fault));
  object["shrunk"] = {{"promise", name_of(failure.shrunk->promise)},
                      {"faults_before", failure.shrunk->faults_before},
                      {"faults", failure.faults.size()},
                      {"minimal", failure.shrunk->is_minimal},
                      {"plan", std::move(plan)},
                      {"scenario", failure.file}};
  return object;
}

// `visit` is given each name and value, with "lost": {"rate": …} as "lost_rate".
template <typename Visit>
void for_each_cell(const Json& object, Visit visit) {
  for (const auto& field : object.items()) {
    if (!field.value().is_object()) {
      visit(field.key(), field.value());
      continue;
    }
    for (const auto& part : field.value().items()) {
      visit(field.key() + "_" + part.key(), part.value());
    }
  }
}

}  // namespace

std::string sweep_json(const SweepReport& report) {
  Json object{{"runs", report.total(&Tally::runs)},
              {"broken_runs", report.total(&Tally::broken_runs)},
              {"complete", report.seeds_done() == report.seeds.count},
              {"first_seed", report.seeds.first},
              {"seeds", report.seeds_done()},
              {"confidence", sweep::confidence}};
  for (const SweepReport::Row& row : report.rows) {
    Json entry{{"settings", varied_json(report, row)}};
    entry.update(tally_json(row.tally));
    object["rows"].push_back(std::move(entry));
  }
  object["failure"] = failure_json(report);
  return line_of(object);
}

std::string sweep_csv(const SweepReport& report) {
  std::string lines;
  for (const sweep::Variation& variation : report.variations) {
    lines += exports::csv_text(variation.key) + ',';
  }
  lines += "first_seed";
  for_each_cell(tally_json({}), [&](const std::string& name, const Json&) { lines += ',' + name; });
  for (const SweepReport::Row& row : report.rows) {
    lines += '\n';
    for (const std::string& value : row.values) lines += exports::csv_text(value) + ',';
    lines += std::to_string(report.seeds.first);
    for_each_cell(tally_json(row.tally), [&](const std::string&, const Json& value) {
      lines += value.is_null() ? "," : ',' + value.dump();
    });
  }
  return lines + '\n';
}

}  // namespace acklab::cli
