#pragma once

#include "core/lake/parquet/parquet_file.hpp"

// What reading some files costs, from their real footers.
namespace acklab::lake {

using Files = std::vector<std::shared_ptr<const ParquetFile>>;

// Do the group's minimum and maximum rule out every match?
bool can_skip(const RowGroup& group, const scenario::Predicate& predicate);

struct Scan {
  std::vector<bool> skipped;  // for each row group, file after file
  std::int64_t rows_read = 0;
  std::int64_t rows_matched = 0;
  std::int64_t bytes = 0;  // of the files
  std::int64_t footer_bytes = 0;
  std::int64_t bytes_read = 0;  // the footers, and the groups that are not skipped

  std::int64_t groups_skipped() const;
};

Scan scan(const Files& files, const scenario::Predicate& predicate);

// The same rows as one file, as they are and sorted by the query's column.
struct Layouts {
  std::int64_t rows_per_group = 0;
  Scan unsorted;
  Scan sorted;
};

inline constexpr std::int64_t most_rows_studied = 50'000;

// From a hundred groups or so down to one. It writes each file.
std::vector<Layouts> study_layouts(std::int64_t rows, const scenario::Predicate& predicate);

inline constexpr std::int64_t keys_per_listing = 1000;
inline constexpr std::int64_t bytes_per_task = 128'000'000;

struct ReadCost {
  std::int64_t files = 0;
  std::int64_t bytes = 0;
  std::int64_t list_calls = 0;
  std::int64_t footer_reads = 0;
  std::int64_t tasks = 0;
};

// `listed` is how many names the reader must page through: the files, or the versions of the log.
ReadCost cost_of(std::int64_t files, std::int64_t bytes, std::int64_t listed);

inline constexpr std::int64_t files_a_day = 288;

// Arithmetic, and no measurement: so many days of such small files, and the same rows compacted.
struct Projection {
  std::int64_t days = 0;
  ReadCost small;
  ReadCost at_128_mb;
  ReadCost at_1_gb;
};

// For a day, a month and a year, from the size of a real small file and of a real large one.
std::vector<Projection> project(std::int64_t rows_per_file);

}  // namespace acklab::lake
