#pragma once

#include "core/analysis/lake/lake_run.hpp"

// What is said of files, queries and their costs, in the window and on the command line alike.
namespace acklab::analysis {

std::string bytes_words(std::int64_t bytes);  // "3.08 kB"
std::string value_words(const scenario::SaleValue& value);

std::string skipped_words(const lake::Scan& scan);  // "9 of 10"
std::string scan_words(const lake::Scan& scan, const scenario::Predicate& query);
// What lake::study_layouts compares.
std::string study_words(const scenario::LakeSettings& lake);

struct CostRow {
  std::string what;
  lake::ReadCost cost;
};

// Of reading the table at the start, and at the cursor.
std::vector<CostRow> counted_costs(const LakeRun& run, Cursor cursor);
std::vector<CostRow> projected_costs(std::span<const lake::Projection> projections);
// What, files, bytes, list calls, footer reads and tasks.
std::vector<std::string> cost_cells(const CostRow& row);

}  // namespace acklab::analysis
