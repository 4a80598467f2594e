#include "core/lake/visitors.hpp"

namespace acklab::lake {

void Reader::boot() {
  for (const scenario::PlannedRead& planned :
       std::span(storage_.settings().reads).subspan(begun_)) {
    node_.afresh_at(planned.at, [this, &planned] { begin(planned); });
  }
}

void Reader::begin(const scenario::PlannedRead& planned) {
  const scenario::LakeSettings& lake = storage_.settings();
  Task task{.kind = TaskKind::read, .number = ++begun_, .version = planned.version};
  if (planned.version && (!lake.table.log || *planned.version > storage_.latest())) {
    return storage_.begin(node_, std::move(task)).record(Event::version_absent);
  }
  if (!task.version && lake.reads_through == scenario::ReadPath::log)
    task.version = storage_.latest();
  task.inputs = task.version ? storage_.snapshot(*task.version) : storage_.list();
  const Hand hand = storage_.begin(node_, std::move(task));
  hand.record(Event::read_started, std::ssize(storage_.pool()[hand.task].inputs));

  node_.after(lake.read_work, [this, hand] {
    const std::vector<FileId>& files = storage_.pool()[hand.task].inputs;
    if (const FileId missing = storage_.first_missing(files))
      return hand.record(Event::read_failed, missing.value);
    std::int64_t rows = 0;
    for (const FileId file : files) rows += std::ssize(storage_.pool()[file].parquet->rows);
    hand.record(Event::read_finished, rows);
  });
}

void Cleaner::boot() {
  if (!is_done_) node_.afresh_at(*storage_.settings().cleanup.at, [this] { clean(); });
}

void Cleaner::clean() {
  const scenario::CleanupSettings& cleanup = storage_.settings().cleanup;
  // When each file that a commit has named may go.
  std::map<FileId, sim::Instant> needed_until;
  for (Version version = 0; version <= storage_.latest(); ++version) {
    const Commit& commit = storage_.pool()[storage_.commit_of(version)];
    for (const FileId file : commit.adds) needed_until[file] = sim::never;
    for (const FileId file : commit.removes)
      needed_until[file] = storage_.time_of(version) + cleanup.keep_versions_for;
  }
  std::vector<FileId> files = storage_.list();
  std::erase_if(files, [&](FileId file) {
    const auto named = needed_until.find(file);
    return node_.now() < (named == needed_until.end()
                              ? storage_.written_at(file) + cleanup.orphans_after
                              : named->second);
  });
  is_done_ = true;
  const Hand hand = storage_.begin(node_, {TaskKind::cleanup});
  hand.record(Event::cleanup_started, std::ssize(files));
  for (const FileId file : files) storage_.erase(hand, file);
}

}  // namespace acklab::lake
