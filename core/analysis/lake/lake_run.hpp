#pragma once

#include "core/analysis/run.hpp"
#include "core/analysis/timeline/history.hpp"
#include "core/lake/events.hpp"
#include "core/lake/query.hpp"

// A run of the lake lab at any cursor. All of it is folded from the trace and the files' own rows.
namespace acklab::analysis {

// What a reader gets, who finds the files in one way.
struct TableView {
  std::int64_t files = 0;
  std::int64_t bytes = 0;
  std::int64_t rows = 0;
  Money total = 0;
  // The rows that it has been shown before, or that the writer has moved past.
  std::int64_t owed = 0;
  std::int64_t twice = 0;  // rows beyond the first with an id
  std::int64_t lost = 0;   // owed, and not there
  // That the log names, and the folder lacks. Then no row can be read.
  std::int64_t missing_files = 0;
  sim::RecordId since{0};

  bool is_wrong() const { return twice > 0 || lost > 0 || missing_files > 0; }
};

// Each is none if it never happens.
struct FileLife {
  sim::RecordId written;
  sim::RecordId deleted;
  sim::RecordId added;  // by a commit
  sim::RecordId removed;

  bool is_in_folder(Cursor cursor) const { return written <= cursor && cursor < deleted; }
  bool is_in_log(Cursor cursor) const { return added <= cursor && cursor < removed; }
};

struct VersionMade {
  sim::RecordId record;
  lake::CommitId commit;
};

struct ReadMade {
  lake::TaskId task;
  sim::RecordId started;
  sim::RecordId ended;
  TableView seen;
  bool has_failed = false;
};

struct LakeRun {
  scenario::LakeSettings settings;
  lake::Pool pool;

  std::vector<FileLife> files;  // by FileId
  std::vector<VersionMade> versions;
  History<TableView> listed;
  History<TableView> logged;
  std::vector<ReadMade> reads;
  std::vector<std::vector<sim::RecordId>> tasks;   // the records of each
  std::vector<History<sim::RecordId>> last_deeds;  // by node

  const History<TableView>& view(scenario::ReadPath path) const {
    return path == scenario::ReadPath::log ? logged : listed;
  }
  const History<TableView>& table() const { return view(settings.reads_through); }
  std::vector<lake::FileId> files_at(Cursor cursor, scenario::ReadPath path) const;
  // Those of the table that can be opened.
  lake::Files parquet_at(Cursor cursor) const;
  std::size_t versions_at(Cursor cursor) const;
  lake::ReadCost cost_at(Cursor cursor) const;
};

LakeRun fold_lake(const scenario::LakeSettings& settings, lake::Pool pool, const Run& run);

// Folds the run's trace, and fills in its report.
void judge_lake(const scenario::Scenario& scenario, lake::Pool pool, Run& run);

// How often each id is in those files. Position 0 is id 1.
std::vector<std::uint32_t> copies_in(const LakeRun& run, std::span<const lake::FileId> files);

}  // namespace acklab::analysis
