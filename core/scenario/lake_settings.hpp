#pragma once

#include <array>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/sim/time.hpp"

namespace acklab::scenario {

enum class SaleColumn : std::uint8_t { id, produk, harga, jumlah, total };

inline constexpr auto sale_columns =
    std::to_array<std::string_view>({"id", "produk", "harga", "jumlah", "total"});

// Text in `produk`, and a number in any other column.
using SaleValue = std::variant<std::int64_t, std::string>;

enum class Comparator : std::uint8_t { at_most, at_least, below, above, equal };

struct Predicate {
  std::string text;  // "total > 150000"
  SaleColumn column{};
  Comparator comparator{};
  SaleValue value;
};

enum class CommitMode : std::uint8_t { write_then_delete, delete_then_write, table_log };
enum class Removal : std::uint8_t { what_it_read, listed_after, listed_before };

struct CompactionSettings {
  bool enabled{};
  CommitMode commit{};
  std::uint32_t rows_per_file{};
  std::optional<std::uint32_t> rows_per_group;
  std::optional<SaleColumn> sort_by;
  std::uint32_t retries{};
  sim::Instant at;
  sim::Duration work;
  std::uint32_t count{};
  Removal removes{};
  bool check_conflicts{};
};

struct WriterSettings {
  std::uint32_t batches{};
  std::uint32_t rows{};
  sim::Instant start;
  sim::Duration every;
  sim::Duration work;
  bool idempotent{};
  std::optional<sim::Instant> wipe_checkpoint_at;
  bool new_id_after_wipe{};
};

enum class OnUnknown : std::uint8_t { check, retry, clean_up };

struct TableSettings {
  bool log{};
  sim::Duration timeout;
  OnUnknown on_unknown{};
};

enum class ReadPath : std::uint8_t { folder, log };

using Version = std::uint32_t;

struct PlannedRead {
  sim::Instant at;
  std::optional<Version> version;
};

struct CleanupSettings {
  std::optional<sim::Instant> at;
  sim::Duration orphans_after;
  sim::Duration keep_versions_for;
};

struct LakeSettings {
  std::uint32_t files{};  // that are there at the start
  std::uint32_t rows_per_file{};
  CompactionSettings compaction;
  WriterSettings writer;
  TableSettings table;
  ReadPath reads_through{};
  sim::Duration read_work;
  std::vector<PlannedRead> reads;
  CleanupSettings cleanup;
  Predicate query;

  // Ids count from 1, through the first files and then the writer's batches.
  std::int64_t rows_before_batch(std::uint32_t batch) const {
    return std::int64_t{files} * rows_per_file + std::int64_t{batch - 1} * writer.rows;
  }
  std::int64_t all_rows() const { return rows_before_batch(writer.batches + 1); }
};

}  // namespace acklab::scenario
