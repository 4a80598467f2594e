#include "core/lake/committer.hpp"

#include <algorithm>

namespace acklab::lake {
namespace {

// Iceberg's commit.retry.num-retries.
constexpr std::uint32_t most_retries_of_a_commit = 4;

}  // namespace

void Committer::commit(Commit commit, Version read, std::function<void(Result)> then) {
  commit_ = CommitId::at(storage_.pool().commits.size());
  storage_.pool().commits.push_back(std::move(commit));
  checked_ = read;
  timeouts_ = 0;
  then_ = std::move(then);
  claim();
}

void Committer::claim() {
  timer_ = node_.timer(node_.now() + storage_.settings().table.timeout, [this] { time_out(); });
  node_.send(sim::Site::commit, {}, log_,
             [self = node_.port(*this), commit = commit_, version = checked_ + 1,
              number = ++claims_](LogServer& log) {
               const bool is_ours = log.storage.put_if_absent(log.node, version, commit);
               log.node.send(sim::Site::commit_reply, {}, self,
                             [is_ours, number](Committer& committer) {
                               if (number != committer.claims_ || !committer.timer_.is_set())
                                 return;
                               if (is_ours) return committer.finish(Result::committed);
                               committer.catch_up();
                             });
             });
}

void Committer::catch_up() {
  while (checked_ < storage_.latest()) {
    const CommitId winner = storage_.commit_of(++checked_);
    if (winner == commit_) {
      record(Event::own_commit_found);
      return finish(Result::committed);
    }
    if (clashes_with(storage_.pool()[winner])) {
      record(Event::conflict_found);
      return finish(Result::conflict);
    }
  }
  if (timeouts_ > most_retries_of_a_commit) return finish(Result::unknown);
  claim();
}

// Two appends never clash, nor do an append and a compaction.
bool Committer::clashes_with(const Commit& winner) const {
  const Commit& own = storage_.pool()[commit_];
  if (own.mark && winner.mark && own.mark->writer_id == winner.mark->writer_id) return true;
  const std::set<FileId> gone(winner.removes.begin(), winner.removes.end());
  return storage_.settings().compaction.check_conflicts &&
         std::ranges::any_of(own.removes, [&](FileId file) { return gone.contains(file); });
}

void Committer::time_out() {
  record(Event::outcome_unknown);
  ++timeouts_;
  const scenario::OnUnknown policy = storage_.settings().table.on_unknown;
  if (policy == scenario::OnUnknown::check) return catch_up();
  const Commit& own = storage_.pool()[commit_];
  if (policy == scenario::OnUnknown::clean_up) {
    for (const FileId file : own.adds) storage_.erase({&node_, own.author}, file);
  }
  finish(Result::unknown);
}

void Committer::record(Event kind) const {
  Hand{&node_, storage_.pool()[commit_].author}.record(kind, commit_.value);
}

void Committer::finish(Result result) {
  timer_.cancel();
  // A crash inside it unwinds before this object is destroyed.
  std::exchange(then_, nullptr)(result);
}

}  // namespace acklab::lake
