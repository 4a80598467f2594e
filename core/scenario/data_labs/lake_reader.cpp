#include "core/scenario/data_labs/lake_reader.hpp"

#include <algorithm>

#include "core/scenario/limits.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::scenario {
namespace {

using text::arg;

// In the order of Comparator, so that "<=" is looked for before "<".
constexpr auto comparator_signs = std::to_array<std::string_view>({"<=", ">=", "<", ">", "="});

void read_predicate(Predicate& predicate, const Location& where) {
  const std::string_view text = predicate.text;
  const std::size_t at = std::min(text.find_first_of("<>="), text.size());
  const auto* sign = std::ranges::find_if(
      comparator_signs, [&](std::string_view one) { return text.substr(at).starts_with(one); });
  const auto* column = std::ranges::find(sale_columns, lower_case(trim(text.substr(0, at))));
  const auto refuse_it = [&] {
    refuse(where, "lake.error.query", arg("value", text),
           arg("columns", join({sale_columns.begin(), sale_columns.end()})));
  };
  if (sign == comparator_signs.end() || column == sale_columns.end()) refuse_it();
  predicate.column = static_cast<SaleColumn>(column - sale_columns.begin());
  predicate.comparator = static_cast<Comparator>(sign - comparator_signs.begin());
  const std::string_view value =
      trim(text.substr(at + (text.substr(at).starts_with("==") ? 2 : sign->size())));
  if (predicate.column != SaleColumn::produk) {
    const std::optional<std::int64_t> number = parse_integer(value);
    if (!number) refuse_it();
    predicate.value = *number;
    return;
  }
  const bool is_quoted = value.size() >= 2 && value.front() == value.back() &&
                         (value.front() == '\'' || value.front() == '"');
  const std::string_view name = is_quoted ? value.substr(1, value.size() - 2) : value;
  if (name.empty() || name.find_first_of("<>='\"") != std::string_view::npos) refuse_it();
  predicate.value = std::string(name);
}

void settle_compaction(Resolver& resolver, bool has_table, CompactionSettings& compaction) {
  if (resolver.written("compaction.enabled") != nullptr) return;
  compaction.enabled =
      has_table || std::ranges::any_of(all_settings(), [&](const Setting& setting) {
        return setting.section() == "compaction" && resolver.written(setting.name) != nullptr;
      });
  if (compaction.enabled) resolver.derive("compaction.enabled", "true", "lake.derived.compaction");
}

// A table has a log or it has none, whichever of the two settings says so. The later one wins.
void settle_log(Resolver& resolver, LakeSettings& lake) {
  const Assignment* log = resolver.written("table.log");
  const Assignment* commit = resolver.written("compaction.commit");
  const bool commits_to_log = lake.compaction.commit == CommitMode::table_log;
  if (commits_to_log != lake.table.log && commit != nullptr &&
      (log == nullptr || outranks(*commit, *log))) {
    lake.table.log = commits_to_log;
    resolver.derive("table.log", commits_to_log ? "true" : "false", "lake.derived.commit");
  } else if (commits_to_log != lake.table.log) {
    if (commit != nullptr && !outranks(*log, *commit))
      refuse(log->origin.where, "lake.error.log_and_commit", arg("commit", commit->text));
    lake.compaction.commit = lake.table.log ? CommitMode::table_log : CommitMode::write_then_delete;
    resolver.derive("compaction.commit", lake.table.log ? "table-log" : "write-then-delete",
                    "lake.derived.log");
  }
  if (lake.table.log) return;
  lake.reads_through = ReadPath::folder;
  resolver.derive("reader.through", "folder", "lake.derived.no_log");
}

void check_lake_size(const Resolver& resolver, const LakeSettings& lake) {
  if (lake.all_rows() > limits::lake_rows) {
    refuse(resolver.where({"files.count", "files.rows", "writer.batches", "writer.rows"}),
           "lake.error.rows", arg("count", lake.all_rows()), arg("limit", limits::lake_rows));
  }
  const CompactionSettings& compaction = lake.compaction;
  const std::int64_t group = std::min(compaction.rows_per_file,
                                      compaction.rows_per_group.value_or(compaction.rows_per_file));
  if (compaction.enabled && lake.all_rows() > group * limits::lake_files) {
    refuse(resolver.where({"compaction.rows_per_file", "compaction.rows_per_group"}),
           "lake.error.groups", arg("limit", limits::lake_files));
  }
}

}  // namespace

LakeReader::LakeReader(Table& root) : has_compaction_table_(root.find("compaction") != nullptr) {
  const std::vector<Table> tables = root.take_tables("read");
  check_count(tables, "read", limits::runs);
  for (const Table& table : tables) {
    table.allow_only({"at", "version"});
    PlannedRead& read = reads_.emplace_back(table.instant("at").value_or(sim::Instant{}));
    if (const auto version = table.number("version", types::number(0, int32_max)))
      read.version = static_cast<Version>(*version);
  }
  std::ranges::stable_sort(reads_, {}, &PlannedRead::at);
}

void LakeReader::read(Resolver& resolver, const Table& lane, Scenario& scenario) const {
  LakeSettings& lake = scenario.lake;
  declare(resolver, lake);
  lake.reads = reads_;
  if (lake.writer.rows == 0) {
    lake.writer.rows = lake.rows_per_file;
    resolver.derive("writer.rows", std::to_string(lake.writer.rows), "lake.derived.rows");
  }
  settle_compaction(resolver, has_compaction_table_ || lane.find("compaction") != nullptr,
                    lake.compaction);
  settle_log(resolver, lake);
  read_predicate(lake.query, resolver.where({"query.where"}));
  check_lake_size(resolver, lake);
}

}  // namespace acklab::scenario
