#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "core/analysis/labs/account.hpp"
#include "core/analysis/lake/lake_lab.hpp"
#include "core/analysis/words.hpp"
#include "core/scenario/dates.hpp"

// Why a reader gets too many rows, too few or none. One harmed row stands for all: its story is
// that of the tasks which wrote, read or deleted a file that holds it.
namespace acklab::analysis {
namespace {

using lake::TaskId;
using lake::TaskKind;
using scenario::CommitMode;
using scenario::Removal;

enum class Cause : std::uint8_t {
  lists_folder,
  replayed,
  blind_retry,
  two_compactors,
  listed_before,
  old_and_new,
  cleaned_up,
  orphans_too_young,
  numbers_reused,
  listed_after,
  neither,
  version_expired,
  no_version,
  deleted_under_reader
};

constexpr auto cause_names = std::to_array<std::string_view>(
    {"lists_folder", "replayed", "blind_retry", "two_compactors", "listed_before", "old_and_new",
     "cleaned_up", "orphans_too_young", "numbers_reused", "listed_after", "neither",
     "version_expired", "no_version", "deleted_under_reader"});

class Inquiry {
 public:
  Inquiry(const Run& run, const Question& question)
      : run_(run), folded_(*run.lake), question_(question) {
    const auto found = std::ranges::find(folded_.reads, question.record, &ReadMade::ended);
    if (found != folded_.reads.end()) read_ = &*found;
    seen_ = read_ ? folded_.pool[read_->task].inputs
                  : folded_.files_at(until(), folded_.settings.reads_through);
    choose_row();
    for (std::size_t index = 0; index < folded_.files.size(); ++index) {
      const std::vector<lake::Sale>& rows = folded_.pool.files[index].parquet->rows;
      if (std::ranges::find(rows, row_, &lake::Sale::id) != rows.end())
        holders_.insert(lake::FileId::at(index));
    }
  }

  const ReadMade* read() const { return read_; }
  const TableView& view() const { return read_ ? read_->seen : folded_.table().latest(); }

  void tell(Account& account) const {
    for (std::size_t index = 0; index < folded_.tasks.size(); ++index) {
      const std::vector<sim::RecordId>& records = folded_.tasks[index];
      if (records.empty() || records.front() > until() || !concerns(TaskId::at(index))) continue;
      const sim::NodeId node = run_.trace[records.front().value].node;
      account.tell_faults(node, {records.front(), std::min(until(), next_task_on(node, index))});
      // Where all were deleted, one of them is no news unless a reader missed it.
      const bool deleted_all = !missing_ && std::ranges::any_of(records, [this](sim::RecordId id) {
        return id <= until() && run_.trace[id.value].kind == lake::Event::old_files_deleted;
      });
      for (const sim::RecordId id : records) {
        const sim::Record& record = run_.trace[id.value];
        if (deleted_all && record.kind == lake::Event::file_deleted) continue;
        const bool is_of_a_file =
            record.kind == lake::Event::file_written || record.kind == lake::Event::file_deleted;
        if (id <= until() && (!is_of_a_file || holds_row(record))) account.tell(id);
      }
    }
  }

  Cause cause() const {
    if (question_.harm == Harm::duplicate) return cause_of_duplicate();
    if (run_.trace[question_.record.value].kind == lake::Event::version_absent)
      return Cause::no_version;
    if (missing_) {
      const FileLife& life = folded_.files[missing_.value];
      if (task_at(life.deleted).kind == TaskKind::cleanup)
        return life.removed < life.deleted ? Cause::version_expired : Cause::orphans_too_young;
      return folded_.settings.table.log ? Cause::cleaned_up : Cause::deleted_under_reader;
    }
    if (holders_.empty()) return Cause::numbers_reused;
    const bool was_read = std::ranges::any_of(folded_.pool.tasks, [&](const lake::Task& task) {
      return task.kind == TaskKind::compaction && reads_row(task);
    });
    if (!was_read && folded_.settings.compaction.removes == Removal::listed_after)
      return Cause::listed_after;
    return folded_.settings.compaction.commit == CommitMode::delete_then_write
               ? Cause::neither
               : Cause::two_compactors;
  }

 private:
  Cursor until() const { return read_ ? read_->ended : Cursor::at(run_.trace.size() - 1); }
  const lake::Task& task_at(sim::RecordId id) const {
    return folded_.pool[TaskId{run_.trace.at(id.value).item}];
  }
  bool holds_row(const sim::Record& record) const {
    return holders_.contains(lake::FileId::at(static_cast<std::size_t>(record.value)));
  }
  bool reads_row(const lake::Task& task) const {
    return std::ranges::any_of(task.inputs,
                               [&](lake::FileId file) { return holders_.contains(file); });
  }

  void choose_row() {
    const auto gone = std::ranges::find_if(
        seen_, [&](lake::FileId file) { return !folded_.files[file.value].is_in_folder(until()); });
    if (gone != seen_.end()) {
      missing_ = *gone;
      row_ = folded_.pool[missing_].parquet->rows.front().id;
    } else if (question_.harm != Harm::failed) {
      const std::vector<std::uint32_t> copies = copies_in(folded_, seen_);
      const auto is_harmed = [&](std::uint32_t count) {
        return question_.harm == Harm::lost ? count == 0 : count > 1;
      };
      row_ = std::ranges::find_if(copies, is_harmed) - copies.begin() + 1;
    }
  }

  bool concerns(TaskId id) const {
    const lake::Task& task = folded_.pool[id];
    if (task.kind == TaskKind::beginning) return false;
    if (task.kind == TaskKind::read) return read_ != nullptr && read_->task == id;
    if (task.kind == TaskKind::batch) {
      const bool is_its_batch = folded_.settings.rows_before_batch(task.number) < row_ &&
                                row_ <= folded_.settings.rows_before_batch(task.number + 1);
      if (is_its_batch) return true;
    }
    return reads_row(task) || std::ranges::any_of(folded_.tasks[id.value], [&](sim::RecordId each) {
             const sim::Record& record = run_.trace[each.value];
             if (record.kind == lake::Event::checkpoint_wiped) return holders_.empty();
             if (record.kind == lake::Event::file_deleted) return holds_row(record);
             return record.kind == lake::Event::version_created &&
                    std::ranges::any_of(
                        folded_.pool[lake::CommitId::at(static_cast<std::size_t>(record.value))]
                            .removes,
                        [&](lake::FileId file) { return holders_.contains(file); });
           });
  }

  sim::RecordId next_task_on(sim::NodeId node, std::size_t task) const {
    for (const std::vector<sim::RecordId>& later : std::span(folded_.tasks).subspan(task + 1)) {
      if (!later.empty() && run_.trace[later.front().value].node == node) return later.front();
    }
    return {};
  }

  Cause cause_of_duplicate() const {
    const scenario::LakeSettings& settings = folded_.settings;
    const bool lists = read_ ? !folded_.pool[read_->task].version
                             : settings.reads_through == scenario::ReadPath::folder;
    if (lists && settings.table.log &&
        folded_.logged.at(read_ ? read_->started : until()).twice == 0)
      return Cause::lists_folder;
    std::vector<TaskId> batches;
    std::set<TaskId> compactions;
    for (const lake::FileId file : holders_) {
      const TaskId author = folded_.pool[file].author;
      const bool was_shown = !settings.table.log || folded_.files[file.value].added;
      if (folded_.pool[author].kind == TaskKind::batch && was_shown) batches.push_back(author);
      if (folded_.pool[author].kind == TaskKind::compaction && was_shown)
        compactions.insert(author);
    }
    if (batches.size() > 1) {
      const bool timed_out =
          std::ranges::any_of(folded_.tasks[batches.front().value], [&](sim::RecordId id) {
            return run_.trace[id.value].kind == lake::Event::outcome_unknown;
          });
      return timed_out && settings.table.on_unknown != scenario::OnUnknown::check
                 ? Cause::blind_retry
                 : Cause::replayed;
    }
    if (compactions.size() > 1 && settings.compaction.count > 1) return Cause::two_compactors;
    const bool is_appended =
        batches.size() == 1 && settings.compaction.removes == Removal::listed_before;
    return is_appended || settings.table.log ? Cause::listed_before : Cause::old_and_new;
  }

  const Run& run_;
  const LakeRun& folded_;
  Question question_;
  const ReadMade* read_ = nullptr;  // null if it is about the table at the end
  std::vector<lake::FileId> seen_;
  lake::FileId missing_;
  std::int64_t row_ = 0;
  std::set<lake::FileId> holders_;
};

}  // namespace

Explanation LakeLab::explain(const scenario::Scenario& scenario, const Run& run,
                             const Question& question) const {
  Account account(scenario, run);
  if (question.harm == Harm::stuck) {
    account.tell_lasting_faults();
    const std::string rows =
        so_many("labs.count.rows", std::ssize(run.report.last_group().pending));
    return std::move(account).conclude(question,
                                       text::say("lake.heading.stuck", text::arg("rows", rows)),
                                       text::say("lake.because.unfinished"));
  }
  const Inquiry inquiry(run, question);
  inquiry.tell(account);
  const ReadMade* read = inquiry.read();
  const TableView& view = inquiry.view();
  const std::string heading = text::say(
      read == nullptr && view.missing_files > 0
          ? "lake.heading.unreadable"
          : fmt::format("lake.heading.{}.{}", read ? "read" : "table", name_of(question.harm)),
      text::arg("task", read ? task_words(run.lake->pool[read->task]) : ""),
      text::arg("rows",
                so_many("labs.count.rows", question.harm == Harm::lost ? view.lost : view.twice)));
  return std::move(account).conclude(
      question, heading,
      text::say(fmt::format("lake.because.{}",
                            cause_names.at(static_cast<std::size_t>(inquiry.cause())))));
}

std::vector<Remedy> LakeLab::remedies(const scenario::Scenario& scenario, const Run& run,
                                      const Question& question) const {
  if (question.harm == Harm::stuck) return {};
  const bool has_log = scenario.lake.table.log;
  const std::string log =
      scenario.lake.compaction.enabled ? "compaction.commit=table-log" : "table.log=true";
  const Remedy use_log = remedy_of("lake.fix.table_log", {log});
  const Remedy idempotent =
      has_log ? remedy_of("lake.fix.idempotent", {"writer.idempotent=true"})
              : remedy_of("lake.fix.log_and_idempotent", {log, "writer.idempotent=true"});
  const Remedy check = remedy_of("lake.fix.check", {"table.on_unknown=check"});
  const auto keep_files = [&](std::string_view label, std::string_view key, std::int64_t usual) {
    const std::int64_t days =
        std::max(usual, run.report.end.since_start.micros / scenario::one_day.micros + 1);
    return remedy_of(label, {fmt::format("{}={}d", key, days)}, text::arg("days", days));
  };
  switch (Inquiry(run, question).cause()) {
    case Cause::lists_folder:
      return {remedy_of("lake.fix.read_log", {"reader.through=log"})};
    case Cause::replayed:
      return {idempotent};
    case Cause::blind_retry:
      return {check, idempotent};
    case Cause::cleaned_up:
      return {check};
    case Cause::two_compactors:
      return {
          has_log ? remedy_of("lake.fix.conflicts", {"compaction.check_conflicts=true"}) : use_log,
          remedy_of("lake.fix.one_compactor", {"compaction.count=1"})};
    case Cause::listed_before:
    case Cause::listed_after:
      return {remedy_of("lake.fix.what_it_read", {"compaction.removes=what-it-read"})};
    case Cause::orphans_too_young:
      return {keep_files("lake.fix.spare_orphans", "cleanup.orphans_after", 3)};
    case Cause::version_expired:
      return {keep_files("lake.fix.keep_versions", "cleanup.keep_versions_for", 30)};
    case Cause::numbers_reused:
      return {remedy_of("lake.fix.new_id", {"writer.new_id_after_wipe=true"})};
    default:
      return {use_log};
  }
}

}  // namespace acklab::analysis
