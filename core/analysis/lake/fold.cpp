#include <algorithm>

#include "core/analysis/lake/lake_run.hpp"

namespace acklab::analysis {
namespace {

using lake::Event;
using lake::FileId;
using scenario::ReadPath;

// Counts the copies of every row among the files of one view.
class Census {
 public:
  explicit Census(std::int64_t rows)
      : copies_(static_cast<std::size_t>(rows)), is_owed_(copies_.size()) {}

  void add(const lake::ParquetFile& file) {
    for (const lake::Sale& sale : file.rows) {
      owe(sale.id);
      if (copies_.at(static_cast<std::size_t>(sale.id - 1))++ == 0) ++distinct_;
    }
    count(file, 1);
  }

  void remove(const lake::ParquetFile& file) {
    for (const lake::Sale& sale : file.rows) {
      if (--copies_.at(static_cast<std::size_t>(sale.id - 1)) == 0) --distinct_;
    }
    count(file, -1);
  }

  void owe(std::int64_t id) {
    auto is_owed = is_owed_.at(static_cast<std::size_t>(id - 1));
    if (!is_owed) ++view_.owed;
    is_owed = true;
  }

  void miss_files(std::int64_t more) { view_.missing_files += more; }

  void publish(History<TableView>& history, sim::RecordId now) const {
    TableView view = view_;
    const bool is_readable = view.missing_files == 0;
    if (!is_readable) view.rows = view.total = 0;
    view.twice = is_readable ? view.rows - distinct_ : 0;
    view.lost = view.owed - (is_readable ? distinct_ : 0);
    const TableView& before = history.latest();
    const auto facts = [](const TableView& of) {
      return std::tie(of.files, of.rows, of.owed, of.missing_files, of.bytes);
    };
    view.since = now;
    if (facts(view) != facts(before)) history.set(now, view);
  }

 private:
  void count(const lake::ParquetFile& file, std::int64_t sign) {
    view_.files += sign;
    view_.bytes += sign * file.size();
    view_.rows += sign * std::ssize(file.rows);
    for (const lake::Sale& sale : file.rows) view_.total += sign * sale.total;
  }

  std::vector<std::uint32_t> copies_;
  std::vector<bool> is_owed_;
  std::int64_t distinct_ = 0;
  TableView view_;
};

class LakeFolder {
 public:
  explicit LakeFolder(LakeRun& out)
      : out_(out), listed_(out.settings.all_rows()), logged_(out.settings.all_rows()) {}

  void take(sim::RecordId now, const sim::Record& record) {
    now_ = now;
    const lake::TaskId task{record.item};
    const bool is_first = out_.pool[task].kind == lake::TaskKind::beginning;
    out_.tasks.at(task.value).push_back(now);
    if (!is_first) out_.last_deeds.at(record.node.value).set(now, now);
    const auto value = static_cast<std::uint32_t>(record.value);
    switch (record.kind.as<Event>()) {
      case Event::file_written:
        out_.files.at(value).written = now;
        listed_.add(*out_.pool[FileId{value}].parquet);
        break;
      case Event::file_deleted:
        take_deletion(FileId{value});
        break;
      case Event::version_created:
        take_version({value});
        break;
      case Event::checkpoint_saved:
        take_checkpoint(out_.pool[task].number);
        break;
      default:
        if (out_.pool[task].kind == lake::TaskKind::read) take_read(task, record);
        return;
    }
    listed_.publish(out_.listed, now);
    if (out_.settings.table.log) logged_.publish(out_.logged, now);
  }

 private:
  void take_deletion(FileId file) {
    FileLife& life = out_.files.at(file.value);
    life.deleted = now_;
    listed_.remove(*out_.pool[file].parquet);
    if (life.is_in_log(now_)) logged_.miss_files(1);
  }

  void take_version(lake::CommitId id) {
    out_.versions.push_back({now_, id});
    for (const FileId file : out_.pool[id].removes) {
      FileLife& life = out_.files.at(file.value);
      if (!life.is_in_log(now_)) continue;
      life.removed = now_;
      logged_.remove(*out_.pool[file].parquet);
      if (life.deleted) logged_.miss_files(-1);
    }
    for (const FileId file : out_.pool[id].adds) {
      FileLife& life = out_.files.at(file.value);
      life.added = now_;
      logged_.add(*out_.pool[file].parquet);
      if (life.deleted) logged_.miss_files(1);
    }
  }

  void take_checkpoint(std::uint32_t batch) {
    for (std::int64_t id = out_.settings.rows_before_batch(batch) + 1;
         id <= out_.settings.rows_before_batch(batch + 1); ++id) {
      listed_.owe(id);
      logged_.owe(id);
    }
  }

  void take_read(lake::TaskId task, const sim::Record& record) {
    if (record.kind == Event::version_absent)
      return out_.reads.push_back({task, now_, now_, {}, true});
    if (record.kind == Event::read_started) {
      const std::optional<lake::Version> version = out_.pool[task].version;
      return out_.reads.push_back(
          {task, now_, {}, version ? out_.logged.at(end_of(*version)) : out_.listed.latest()});
    }
    const auto read = std::ranges::find(out_.reads, task, &ReadMade::task);
    if (read == out_.reads.end()) return;
    read->ended = now_;
    read->has_failed = record.kind == Event::read_failed;
  }

  // The latest version is owed what the writer has since moved past, and an earlier one is not.
  Cursor end_of(lake::Version version) const {
    return version + 1 == out_.versions.size() ? now_ : out_.versions.at(version).record;
  }

  LakeRun& out_;
  Census listed_;
  Census logged_;
  sim::RecordId now_;
};

}  // namespace

std::vector<FileId> LakeRun::files_at(Cursor cursor, ReadPath path) const {
  std::vector<FileId> found;
  for (std::size_t index = 0; index < files.size(); ++index) {
    if (path == ReadPath::log ? files[index].is_in_log(cursor) : files[index].is_in_folder(cursor))
      found.push_back(FileId::at(index));
  }
  return found;
}

lake::Files LakeRun::parquet_at(Cursor cursor) const {
  lake::Files found;
  for (const FileId file : files_at(cursor, settings.reads_through)) {
    if (files[file.value].is_in_folder(cursor)) found.push_back(pool[file].parquet);
  }
  return found;
}

std::size_t LakeRun::versions_at(Cursor cursor) const {
  return static_cast<std::size_t>(
      std::ranges::upper_bound(versions, cursor, {}, &VersionMade::record) - versions.begin());
}

lake::ReadCost LakeRun::cost_at(Cursor cursor) const {
  const TableView& seen = table().at(cursor);
  const bool lists_log = settings.reads_through == ReadPath::log;
  return lake::cost_of(seen.files, seen.bytes,
                       lists_log ? static_cast<std::int64_t>(versions_at(cursor)) : seen.files);
}

std::vector<std::uint32_t> copies_in(const LakeRun& run, std::span<const FileId> files) {
  std::vector<std::uint32_t> copies(static_cast<std::size_t>(run.settings.all_rows()));
  for (const FileId file : files) {
    for (const lake::Sale& sale : run.pool[file].parquet->rows)
      ++copies.at(static_cast<std::size_t>(sale.id - 1));
  }
  return copies;
}

LakeRun fold_lake(const scenario::LakeSettings& settings, lake::Pool pool, const Run& run) {
  LakeRun folded{settings, std::move(pool)};
  folded.files.resize(folded.pool.files.size());
  folded.tasks.resize(folded.pool.tasks.size());
  folded.last_deeds.resize(run.topology.cast.roster.nodes.size());
  LakeFolder folder(folded);
  for (std::size_t index = 0; index < run.trace.size(); ++index) {
    if (run.trace[index].kind.number() >= sim::first_lab_event)
      folder.take(sim::RecordId::at(index), run.trace[index]);
  }
  return folded;
}

}  // namespace acklab::analysis
