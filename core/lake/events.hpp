#pragma once

#include <array>
#include <optional>

#include "core/lake/parquet/parquet_file.hpp"
#include "core/sim/record.hpp"

// The lake lab's kinds of record, and the pool that they point into. Every record's item is the
// TaskId that it is part of.
namespace acklab::lake {

using scenario::Version;

using TaskId = sim::Id<struct TaskTag, std::uint32_t>;
using FileId = sim::Id<struct FileTag, std::uint32_t>;
using CommitId = sim::Id<struct CommitTag, std::uint32_t>;

enum class Event : std::uint8_t {
  // value: FileId.
  file_written = 128,
  file_deleted,

  // The log. value: CommitId.
  version_created,  // the next one; the first is version 0
  version_taken,    // a put-if-absent was refused

  // Whoever commits. value: CommitId.
  outcome_unknown,
  own_commit_found,
  conflict_found,

  // The streaming job.
  batch_started,
  batch_skipped,  // value: the batch number that the log has for its id
  checkpoint_saved,
  checkpoint_wiped,

  // A compactor. value: how many files.
  compaction_started,
  files_read,
  new_files_written,
  files_listed,  // again, to choose those that go
  old_files_deleted,
  compaction_ended,
  compaction_failed,
  gave_up,  // the writer too

  cleanup_started,  // value: how many files it deletes

  // A reader.
  read_started,    // value: how many files it will open
  read_finished,   // value: rows
  read_failed,     // value: the FileId that is gone
  version_absent,  // the one that it asked for
};

// As traces and run files spell them. One that has been released never changes.
inline constexpr auto event_names = std::to_array<std::string_view>(
    {"file_written",     "file_deleted",      "version_created",  "version_taken",
     "outcome_unknown",  "own_commit_found",  "conflict_found",   "batch_started",
     "batch_skipped",    "checkpoint_saved",  "checkpoint_wiped", "compaction_started",
     "files_read",       "new_files_written", "files_listed",     "old_files_deleted",
     "compaction_ended", "compaction_failed", "gave_up",          "cleanup_started",
     "read_started",     "read_finished",     "read_failed",      "version_absent"});

enum class TaskKind : std::uint8_t { beginning, batch, compaction, cleanup, read };

inline constexpr auto task_kind_names =
    std::to_array<std::string_view>({"beginning", "batch", "compaction", "cleanup", "read"});

// One try at a batch or a compaction, one cleanup, or one read.
struct Task {
  TaskKind kind{};
  std::uint32_t number = 1;  // of the batch, the compaction or the read
  std::uint32_t attempt = 1;
  std::optional<Version> version;  // that a read goes by; none if it lists the folder
  std::vector<FileId> inputs;      // that a compaction or a read opens
};

struct File {
  std::string name;
  TaskId author;
  std::shared_ptr<const ParquetFile> parquet;
};

// What an idempotent writer puts in its commit.
struct BatchMark {
  std::uint32_t writer_id = 1;
  std::uint32_t number = 0;
};

struct Commit {
  TaskId author;
  std::vector<FileId> adds;
  std::vector<FileId> removes;
  std::optional<BatchMark> mark;
};

struct Pool {
  std::vector<Task> tasks;
  std::vector<File> files;
  std::vector<Commit> commits;

  const Task& operator[](TaskId id) const { return tasks.at(id.value); }
  const File& operator[](FileId id) const { return files.at(id.value); }
  const Commit& operator[](CommitId id) const { return commits.at(id.value); }
};

}  // namespace acklab::lake
