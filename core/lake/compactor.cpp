#include "core/lake/compactor.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace acklab::lake {
namespace {

using scenario::CommitMode;
using scenario::Removal;

constexpr sim::Duration time_to_delete = sim::milliseconds(20);

}  // namespace

void Compactor::boot() {
  memory_.emplace(node_, storage_, log_);
  if (is_under_way_) return fail();
  if (tries_ == 0) node_.afresh_at(settings_.at, [this] { begin(); });
}

void Compactor::begin() {
  const auto earlier = std::ranges::count(storage_.pool().tasks, TaskKind::compaction, &Task::kind);
  hand_ = storage_.begin(node_,
                         {TaskKind::compaction, static_cast<std::uint32_t>(earlier + 1), ++tries_});
  is_under_way_ = true;
  Memory& memory = *memory_;
  memory.new_files.clear();
  memory.old_files = storage_.table();
  if (storage_.settings().table.log) memory.read = storage_.latest();
  hand_.record(Event::compaction_started, std::ssize(memory.old_files));
  if (memory.old_files.empty()) return end();

  const bool reads_later = settings_.removes == Removal::listed_before;
  if (!reads_later && !read(memory.old_files)) return;
  node_.after(settings_.work, [this, reads_later] {
    if (reads_later && !read(storage_.table())) return;
    if (settings_.commit != CommitMode::delete_then_write) return write_next();
    choose_old_files();
    delete_from(0);
  });
}

bool Compactor::read(std::vector<FileId> files) {
  if (const FileId missing = storage_.first_missing(files)) {
    hand_.record(Event::read_failed, missing.value);
    fail();
    return false;
  }
  std::vector<Sale>& rows = memory_->rows;
  rows.clear();
  for (const FileId file : files) {
    const std::vector<Sale>& own = storage_.pool()[file].parquet->rows;
    rows.insert(rows.end(), own.begin(), own.end());
  }
  if (settings_.sort_by) sort_by(rows, *settings_.sort_by);
  hand_.record(Event::files_read, std::ssize(files));
  storage_.pool().tasks[hand_.task.value].inputs = std::move(files);
  return true;
}

void Compactor::write_next() {
  const std::size_t index = memory_->new_files.size();
  if (index * settings_.rows_per_file >= memory_->rows.size()) {
    hand_.record(Event::new_files_written, std::ssize(memory_->new_files));
    return node_.step(sim::Site::compactor_after_write, {}, [this] {
      if (settings_.commit == CommitMode::delete_then_write) return end();
      choose_old_files();
      if (settings_.commit == CommitMode::table_log) return commit();
      delete_from(0);
    });
  }
  node_.after(settings_.work, [this, index] {
    const auto rest = std::span(memory_->rows).subspan(index * settings_.rows_per_file);
    memory_->new_files.push_back(storage_.write(
        hand_, fmt::format("compacted-{}-{:03}.parquet", storage_.pool()[hand_.task].number, index),
        rest.first(std::min<std::size_t>(rest.size(), settings_.rows_per_file)),
        settings_.rows_per_group.value_or(settings_.rows_per_file)));
    node_.step(sim::Site::compactor_after_write_of, sim::Subject::at(index + 1),
               [this] { write_next(); });
  });
}

void Compactor::choose_old_files() {
  if (settings_.removes != Removal::listed_after) return;
  Memory& memory = *memory_;
  memory.old_files = storage_.table();
  std::erase_if(memory.old_files,
                [&](FileId file) { return storage_.pool()[file].author == hand_.task; });
  if (storage_.settings().table.log) memory.read = storage_.latest();
  hand_.record(Event::files_listed, std::ssize(memory.old_files));
}

void Compactor::delete_from(std::size_t index) {
  if (index == memory_->old_files.size()) {
    hand_.record(Event::old_files_deleted, std::ssize(memory_->old_files));
    return node_.step(sim::Site::compactor_after_delete, {}, [this] {
      if (settings_.commit == CommitMode::write_then_delete) return end();
      write_next();
    });
  }
  node_.after(time_to_delete, [this, index] {
    storage_.erase(hand_, memory_->old_files[index]);
    node_.step(sim::Site::compactor_after_delete_of, sim::Subject::at(index + 1),
               [this, index] { delete_from(index + 1); });
  });
}

void Compactor::commit() {
  Memory& memory = *memory_;
  memory.committer.commit({hand_.task, memory.new_files, memory.old_files}, memory.read,
                          [this](Committer::Result result) {
                            if (result != Committer::Result::committed) return fail();
                            node_.step(sim::Site::compactor_after_commit, {}, [this] { end(); });
                          });
}

void Compactor::end() {
  is_under_way_ = false;
  hand_.record(Event::compaction_ended, std::ssize(memory_->new_files));
}

void Compactor::fail() {
  is_under_way_ = false;
  hand_.record(tries_ > settings_.retries ? Event::gave_up : Event::compaction_failed);
  if (tries_ <= settings_.retries) begin();
}

}  // namespace acklab::lake
