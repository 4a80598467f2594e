#include "core/messaging/kafka/auto_commit.hpp"

namespace acklab::messaging::kafka {

AutoCommit::AutoCommit(Node& node, const scenario::KafkaSettings& client, const Fetcher& fetcher,
                       Committer& committer, std::function<void()> wake)
    : node_(node),
      client_(client),
      fetcher_(fetcher),
      committer_(committer),
      wake_(std::move(wake)),
      next_commit_(node.now() + client.consumer.auto_commit_interval) {
  node.watch_links([this](NodeId, Link) { await_interval(); });
}

void AutoCommit::before_poll(bool was_idle) {
  if (!is_java() || node_.now() < next_commit_) return;
  const Duration interval = client_.consumer.auto_commit_interval;
  next_commit_ = was_idle ? sim::next_tick(next_commit_, interval, node_.now() + Duration{1})
                          : node_.now() + std::max(interval, Duration{1});
  commit_now(Committer::Persistence::once);
}

void AutoCommit::note_handed_over(const Delivery& delivery) {
  Fifo<Delivery>& uncovered = progress_[{delivery.stream}].uncovered;
  while (!uncovered.empty() && uncovered.back().receipt >= delivery.receipt) uncovered.pop_back();
  uncovered.push_back(delivery);
  if (client_.consumer.auto_offset_store) store(delivery);
}

void AutoCommit::note_processed(const Delivery& delivery) {
  if (!client_.consumer.auto_offset_store) store(delivery);
}

void AutoCommit::store(const Delivery& delivery) {
  if (is_java() || !fetcher_.is_current(delivery)) return;
  progress_[{delivery.stream}].stored = {delivery.receipt + 1, delivery.epoch};
  await_interval();
}

Offsets AutoCommit::uncommitted() const {
  Offsets offsets;
  for (const auto& [partition, stream] : fetcher_.streams()) {
    std::optional<Position> position = stream.position;
    if (!is_java()) {
      const auto progress = progress_.find(partition);
      position = progress == progress_.end() ? std::nullopt : progress->second.stored;
    }
    const std::optional<Position> committed = committer_.committed(partition);
    if (position && (!committed || committed->offset != position->offset)) {
      offsets.push_back({partition, *position});
    }
  }
  return offsets;
}

void AutoCommit::await_interval() {
  if (timer_.is_set() || !committer_.can_commit() || uncommitted().empty()) return;
  // Time has to pass even with an interval of zero.
  const Instant earliest = std::max(next_commit_, node_.now() + sim::milliseconds(1));
  timer_ = node_.timer(
      sim::next_tick(next_commit_, client_.consumer.auto_commit_interval, earliest), [this] {
        if (is_java()) {
          wake_();
        } else {
          commit_now(Committer::Persistence::once);
          await_interval();
        }
      });
}

void AutoCommit::commit_now(Committer::Persistence persistence, std::function<void()> done) {
  Offsets offsets = uncommitted();
  if (offsets.empty() || !committer_.can_commit()) {
    if (done) done();
    return;
  }
  Cargo covered;
  for (const auto& [partition, position] : offsets) {
    for (const Delivery& delivery : progress_[partition].uncovered) {
      if (delivery.receipt < position.offset) covered.add(delivery.message);
    }
  }
  committer_.send(std::move(offsets), std::move(covered), persistence,
                  [this, done = std::move(done)](std::optional<Problem> problem) {
                    if (!problem) on_committed();
                    if (done) done();
                  });
}

void AutoCommit::on_committed() {
  for (auto& [partition, progress] : progress_) {
    const Offset committed = committer_.committed(partition).value_or(Position{}).offset;
    while (!progress.uncovered.empty() && progress.uncovered.front().receipt < committed) {
      progress.uncovered.pop_front();
    }
  }
  if (uncommitted().empty()) timer_.cancel();
}

}  // namespace acklab::messaging::kafka
