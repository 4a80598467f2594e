#include "core/lake/writer.hpp"

#include "core/scenario/limits.hpp"

namespace acklab::lake {

void Writer::boot() {
  committer_.emplace(node_, storage_, log_);
  await_batch();
}

void Writer::await_batch() {
  if (batch_ > settings_.batches) return;
  const sim::Instant due = settings_.start + settings_.every * (batch_ - 1);
  node_.after(std::max(due - node_.now(), {}), [this] { begin_batch(); });
}

void Writer::begin_batch() {
  const Hand hand = storage_.begin(node_, {TaskKind::batch, batch_, ++attempts_});
  if (attempts_ > scenario::limits::retries) return hand.record(Event::gave_up);
  if (std::exchange(is_wiped_, false)) {
    mark_ = {mark_.writer_id + (settings_.new_id_after_wipe ? 1 : 0), 1};
    hand.record(Event::checkpoint_wiped);
  }
  hand.record(Event::batch_started);
  const bool has_log = storage_.settings().table.log;
  if (has_log && settings_.idempotent && storage_.last_batch_of(mark_.writer_id) >= mark_.number) {
    hand.record(Event::batch_skipped, storage_.last_batch_of(mark_.writer_id));
    return save_checkpoint(hand);
  }
  node_.after(settings_.work, [this, hand, read = has_log ? storage_.latest() : 0] {
    const FileId file = storage_.write_batch(hand, batch_, attempts_);
    node_.step(sim::Site::writer_after_write, sim::Subject{batch_},
               [this, hand, file, read] { commit(hand, file, read); });
  });
}

void Writer::commit(const Hand& hand, FileId file, Version read) {
  const auto carry_on = [this, hand](Committer::Result result) {
    if (result != Committer::Result::committed) return await_batch();
    node_.step(sim::Site::writer_after_commit, sim::Subject{batch_},
               [this, hand] { save_checkpoint(hand); });
  };
  // In a bare folder, to write is to commit.
  if (!storage_.settings().table.log) return carry_on(Committer::Result::committed);
  committer_->commit(
      {hand.task, {file}, {}, settings_.idempotent ? std::optional(mark_) : std::nullopt}, read,
      carry_on);
}

void Writer::save_checkpoint(const Hand& hand) {
  hand.record(Event::checkpoint_saved);
  const sim::Subject saved{batch_++};
  ++mark_.number;
  attempts_ = 0;
  node_.step(sim::Site::writer_after_checkpoint, saved, [this] { await_batch(); });
}

}  // namespace acklab::lake
