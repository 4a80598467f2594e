#include <algorithm>

#include "core/analysis/labs/data_lab.hpp"
#include "core/analysis/lake/lake_run.hpp"

// The table is judged as it stands at the end, and as each read found it.
namespace acklab::analysis {
namespace {

using scenario::Field;

void judge_view(const TableView& view, sim::RecordId record, GroupReport& group) {
  if (view.twice > 0) group.anomalies.push_back({AnomalyKind::duplicate, {}, record});
  if (view.lost > 0) group.anomalies.push_back({AnomalyKind::lost, {}, record});
  group.duplicates = std::max(group.duplicates, static_cast<std::uint64_t>(view.twice));
  // Only their number is told.
  group.lost.resize(std::max(group.lost.size(), static_cast<std::size_t>(view.lost)));
}

void count_money(const LakeRun& folded, Cursor end, GroupReport& group,
                 std::map<Field, Figure>& figures) {
  const std::vector<lake::Sale> sales = lake::course_sales(folded.settings.all_rows());
  const bool is_readable = folded.table().latest().missing_files == 0;
  const std::vector<std::uint32_t> copies =
      copies_in(folded, is_readable ? folded.files_at(end, folded.settings.reads_through)
                                    : std::vector<lake::FileId>());
  for (std::size_t index = 0; index < sales.size(); ++index) {
    group.expected_total += sales[index].total;
    if (copies[index] == 0) group.undercharged += sales[index].total;
    if (copies[index] > 1) group.overcharged += sales[index].total * (copies[index] - 1);
  }
  figures[Field::readable] = is_readable;
  figures[Field::rows_unchanged] =
      std::ranges::all_of(folded.parquet_at(end), [&](const auto& file) {
        return std::ranges::all_of(file->rows, [&](const lake::Sale& sale) {
          return sale == sales[static_cast<std::size_t>(sale.id - 1)];
        });
      });
}

// Those that the first compaction read or, if none did, those that were there at the start.
void count_files_before(const LakeRun& folded, std::map<Field, Figure>& figures) {
  const auto first =
      std::ranges::find(folded.pool.tasks, lake::TaskKind::compaction, &lake::Task::kind);
  std::vector<lake::FileId> before;
  if (first != folded.pool.tasks.end()) before = first->inputs;
  if (before.empty()) {
    for (std::size_t file = 0; file < folded.settings.files; ++file)
      before.push_back(lake::FileId::at(file));
  }
  std::int64_t bytes = 0;
  for (const lake::FileId file : before) bytes += folded.pool[file].parquet->size();
  figures[Field::files_before] = std::ssize(before);
  figures[Field::bytes_before] = bytes;
}

void count_table(const LakeRun& folded, const Run& run, std::map<Field, Figure>& figures) {
  const Cursor end = Cursor::at(run.trace.size() - 1);
  const TableView& view = folded.table().latest();
  const auto files_where = [&](auto test) -> std::int64_t {
    return std::ranges::count_if(folded.files, [&](const FileLife& life) {
      return folded.settings.table.log && life.is_in_folder(end) && test(life);
    });
  };
  const lake::Scan scan = lake::scan(folded.parquet_at(end), folded.settings.query);
  const lake::ReadCost cost = folded.cost_at(end);
  figures.insert(
      {{Field::files, view.files},
       {Field::rows, view.rows},
       {Field::bytes, view.bytes},
       {Field::expected_rows, folded.settings.all_rows()},
       {Field::orphans, files_where([](const FileLife& life) { return !life.added; })},
       {Field::old_files,
        files_where([](const FileLife& life) { return static_cast<bool>(life.removed); })},
       {Field::commits, std::max<std::int64_t>(std::ssize(folded.versions) - 1, 0)},
       {Field::conflicts,
        std::ranges::count(run.trace, sim::Code(lake::Event::conflict_found), &sim::Record::kind)},
       {Field::row_groups, std::ssize(scan.skipped)},
       {Field::groups_skipped, scan.groups_skipped()},
       {Field::rows_matched, scan.rows_matched},
       {Field::list_calls, cost.list_calls},
       {Field::footer_reads, cost.footer_reads},
       {Field::tasks, cost.tasks}});
}

}  // namespace

void judge_lake(const scenario::Scenario& scenario, lake::Pool pool, Run& run) {
  run.lake = std::make_shared<const LakeRun>(fold_lake(scenario.lake, std::move(pool), run));
  const LakeRun& folded = *run.lake;
  const TableView& view = folded.table().latest();
  GroupReport group{.name = "table",
                    .sent = static_cast<std::uint32_t>(scenario.lake.all_rows()),
                    .total = view.total};
  judge_view(view, view.since, group);
  group.pending.resize(static_cast<std::size_t>(scenario.lake.all_rows() - view.owed));
  if (run.report.status == Status::drained && !group.pending.empty())
    run.report.status = Status::stuck;

  std::vector<std::int64_t> rows_read;
  std::int64_t wrong_reads = 0;
  for (const ReadMade& read : folded.reads) {
    if (read.has_failed) {
      ++group.failed;
      group.anomalies.push_back({AnomalyKind::failed, {}, read.ended});
    } else if (read.ended) {
      rows_read.push_back(run.trace[read.ended.value].value);
      wrong_reads += read.seen.is_wrong() ? 1 : 0;
      judge_view(read.seen, read.ended, group);
    }
  }
  std::map<Field, Figure>& figures = run.report.figures;
  figures = {{Field::lost_rows, std::ssize(group.lost)},
             {Field::rows_read, rows_read},
             {Field::wrong_reads, wrong_reads},
             {Field::failed_reads, static_cast<std::int64_t>(group.failed)}};
  count_money(folded, Cursor::at(run.trace.size() - 1), group, figures);
  count_files_before(folded, figures);
  count_table(folded, run, figures);
  finish_report(scenario, std::move(group), run);
}

}  // namespace acklab::analysis
