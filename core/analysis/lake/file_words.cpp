#include "core/analysis/lake/file_words.hpp"

#include <fmt/format.h>

#include "core/analysis/sweep/figures.hpp"
#include "core/analysis/words.hpp"

namespace acklab::analysis {

using text::arg;
using text::say;

std::string bytes_words(std::int64_t bytes) {
  constexpr auto units = std::to_array<std::string_view>({"b", "kb", "mb", "gb", "tb"});
  std::size_t unit = 0;
  auto amount = static_cast<double>(bytes);
  for (; amount >= 1000 && unit + 1 < units.size(); ++unit) amount /= 1000;
  return say(fmt::format("lake.bytes.{}", units.at(unit)),
             arg("amount", sweep::figure_words(amount)));
}

std::string value_words(const scenario::SaleValue& value) {
  const auto* number = std::get_if<std::int64_t>(&value);
  return number == nullptr ? std::get<std::string>(value) : number_words(*number);
}

std::string skipped_words(const lake::Scan& scan) {
  return say("lake.query.share", arg("skipped", number_words(scan.groups_skipped())),
             arg("groups", count_words(scan.skipped.size())));
}

std::string scan_words(const lake::Scan& scan, const scenario::Predicate& query) {
  return say("lake.query.summary", arg("where", query.text),
             arg("skipped", number_words(scan.groups_skipped())),
             arg("groups", so_many("labs.count.groups", std::ssize(scan.skipped))),
             arg("read", number_words(scan.rows_read)),
             arg("matched", number_words(scan.rows_matched)));
}

std::string study_words(const scenario::LakeSettings& lake) {
  return say(
      "lake.query.study",
      arg("rows", so_many("labs.count.rows", std::min(lake.all_rows(), lake::most_rows_studied))),
      arg("column", scenario::sale_columns.at(static_cast<std::size_t>(lake.query.column))));
}

std::vector<CostRow> counted_costs(const LakeRun& run, Cursor cursor) {
  const std::vector<sim::RecordId>& beginning = run.tasks.at(0);
  return {
      {say("lake.cost.at_start"), run.cost_at(beginning.empty() ? Cursor{0} : beginning.back())},
      {say("lake.cost.now"), run.cost_at(cursor)}};
}

std::vector<CostRow> projected_costs(std::span<const lake::Projection> projections) {
  std::vector<CostRow> rows;
  for (const lake::Projection& each : projections)
    rows.push_back(
        {say("lake.cost.small", arg("days", so_many("labs.count.days", each.days))), each.small});
  const std::string days = so_many("labs.count.days", projections.back().days);
  rows.push_back({say("lake.cost.at_128_mb", arg("days", days)), projections.back().at_128_mb});
  rows.push_back({say("lake.cost.at_1_gb", arg("days", days)), projections.back().at_1_gb});
  return rows;
}

std::vector<std::string> cost_cells(const CostRow& row) {
  const lake::ReadCost& cost = row.cost;
  return {row.what,
          number_words(cost.files),
          bytes_words(cost.bytes),
          number_words(cost.list_calls),
          number_words(cost.footer_reads),
          number_words(cost.tasks)};
}

}  // namespace acklab::analysis
