#include "core/lake/query.hpp"

#include <algorithm>

namespace acklab::lake {
namespace {

using scenario::Comparator;

// Could anything from `min` to `max` pass?
bool may_match(const scenario::SaleValue& min, const scenario::SaleValue& max,
               const scenario::Predicate& predicate) {
  switch (predicate.comparator) {
    case Comparator::at_most:
      return min <= predicate.value;
    case Comparator::at_least:
      return max >= predicate.value;
    case Comparator::below:
      return min < predicate.value;
    case Comparator::above:
      return max > predicate.value;
    case Comparator::equal:
      break;
  }
  return min <= predicate.value && predicate.value <= max;
}

std::int64_t pieces_of(std::int64_t whole, std::int64_t piece) {
  return std::max<std::int64_t>((whole + piece - 1) / piece, 1);
}

}  // namespace

bool can_skip(const RowGroup& group, const scenario::Predicate& predicate) {
  return !may_match(group[predicate.column].min, group[predicate.column].max, predicate);
}

std::int64_t Scan::groups_skipped() const {
  return std::ranges::count(skipped, true);
}

Scan scan(const Files& files, const scenario::Predicate& predicate) {
  Scan found;
  for (const auto& file : files) {
    found.bytes += file->size();
    found.footer_bytes += file->footer_bytes;
    std::span<const Sale> rest = file->rows;
    for (const RowGroup& group : file->groups) {
      const std::span<const Sale> rows =
          rest.first(std::min(static_cast<std::size_t>(group.rows), rest.size()));
      rest = rest.subspan(rows.size());
      found.skipped.push_back(can_skip(group, predicate));
      if (found.skipped.back()) continue;
      found.rows_read += group.rows;
      found.bytes_read += group.bytes;
      found.rows_matched += std::ranges::count_if(rows, [&](const Sale& sale) {
        const scenario::SaleValue value = value_of(sale, predicate.column);
        return may_match(value, value, predicate);
      });
    }
  }
  found.bytes_read += found.footer_bytes;
  return found;
}

std::vector<Layouts> study_layouts(std::int64_t rows, const scenario::Predicate& predicate) {
  const std::vector<Sale> unsorted = course_sales(std::min(rows, most_rows_studied));
  std::vector<Sale> sorted = unsorted;
  sort_by(sorted, predicate.column);
  std::vector<Layouts> study;
  for (const std::int64_t groups : {100, 40, 20, 10, 4, 1}) {
    const std::int64_t size = pieces_of(std::ssize(sorted), groups);
    if (sorted.empty() || (!study.empty() && study.back().rows_per_group == size)) continue;
    study.push_back({size, scan({write_parquet(unsorted, size)}, predicate),
                     scan({write_parquet(sorted, size)}, predicate)});
  }
  return study;
}

ReadCost cost_of(std::int64_t files, std::int64_t bytes, std::int64_t listed) {
  // A large file splits by row group, and no planner packs small ones together.
  const std::int64_t tasks = files == 0 ? 0 : std::max(files, pieces_of(bytes, bytes_per_task));
  return {files, bytes, pieces_of(listed, keys_per_listing), files, tasks};
}

std::vector<Projection> project(std::int64_t rows_per_file) {
  const std::vector<Sale> sales = course_sales(std::max(rows_per_file, most_rows_studied));
  const std::int64_t small_bytes =
      write_parquet(std::span(sales).first(static_cast<std::size_t>(rows_per_file)), rows_per_file)
          ->size();
  const std::int64_t large_bytes = write_parquet(sales, std::ssize(sales))->size();
  std::vector<Projection> projections;
  for (const std::int64_t days : {1, 30, 365}) {
    const std::int64_t files = days * files_a_day;
    const std::int64_t compacted = files * rows_per_file * large_bytes / std::ssize(sales);
    const auto at = [&](std::int64_t target) {
      return cost_of(pieces_of(compacted, target), compacted, pieces_of(compacted, target));
    };
    projections.push_back(
        {days, cost_of(files, files * small_bytes, files), at(128'000'000), at(1'000'000'000)});
  }
  return projections;
}

}  // namespace acklab::lake
