#pragma once

#include <map>
#include <set>

#include "core/lake/events.hpp"
#include "core/sim/node.hpp"

namespace acklab::lake {

// One task of one node, which is how everything is done to the storage.
struct Hand {
  sim::Node* node = nullptr;
  TaskId task;

  void record(Event kind, std::int64_t value = 0) const {
    node->record({.kind = kind, .item = task.value, .value = value});
  }
};

// An object store: a folder of files and, if the table has one, a log. Each call is atomic and
// consistent, and nothing is atomic across two. It does not fail.
class Storage {
 public:
  Storage(const scenario::LakeSettings& lake, Pool& pool);

  const scenario::LakeSettings& settings() const { return lake_; }
  Pool& pool() { return pool_; }
  Hand begin(sim::Node& node, Task task);
  // So much has been written that the run should end, as one that would not.
  bool is_overfull() const;

  // The files that are there at time 0, and version 0.
  void fill(sim::Node& node);
  // The `batch`th of the writer's, from 1.
  FileId write_batch(const Hand& hand, std::uint32_t batch, std::uint32_t attempt);
  FileId write(const Hand& hand, std::string name, std::span<const Sale> rows,
               std::int64_t rows_per_group);
  void erase(const Hand& hand, FileId file);
  // The first that is not in the folder. None if all are.
  FileId first_missing(std::span<const FileId> files) const;
  sim::Instant written_at(FileId file) const { return written_at_[file.value]; }

  // All of these are in the order of their names.
  std::vector<FileId> list() const;
  std::vector<FileId> snapshot(Version version) const;
  std::vector<FileId> table() const;  // by the log if there is one, and else by the folder

  Version latest() const { return static_cast<Version>(log_.size() - 1); }
  CommitId commit_of(Version version) const { return log_[version].first; }
  sim::Instant time_of(Version version) const { return log_[version].second; }
  bool put_if_absent(sim::Node& node, Version version, CommitId commit);
  // The number of the last batch that the log has from that writer, or 0.
  std::uint32_t last_batch_of(std::uint32_t writer_id) const;

 private:
  const scenario::LakeSettings& lake_;
  Pool& pool_;
  std::vector<Sale> sales_;
  std::map<std::string, FileId> folder_;
  std::vector<sim::Instant> written_at_;  // by file
  std::vector<std::pair<CommitId, sim::Instant>> log_;
  std::map<std::uint32_t, std::uint32_t> last_batches_;
  std::int64_t rows_written_ = 0;
};

}  // namespace acklab::lake
