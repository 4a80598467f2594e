#pragma once

#include <map>

#include "core/messaging/kafka/committer.hpp"
#include "core/messaging/kafka/fetcher.hpp"

namespace acklab::messaging::kafka {

// enable.auto.commit. The Java client commits, inside `poll`, all that earlier polls returned.
// librdkafka commits from a timer whatever has been stored, and by default it stores each offset as
// it hands the record over: before the work.
class AutoCommit {
 public:
  AutoCommit(Node& node, const scenario::KafkaSettings& client, const Fetcher& fetcher,
             Committer& committer, std::function<void()> wake);

  void before_poll(bool was_idle);
  void note_handed_over(const Delivery& delivery);
  void note_processed(const Delivery& delivery);
  void forget(PartitionId partition) { progress_.erase(partition); }
  // Intervals with nothing to commit are not played.
  void await_interval();
  void commit_now(Committer::Persistence persistence, std::function<void()> done = nullptr);

 private:
  struct Progress {
    std::optional<Position> stored;
    Fifo<Delivery> uncovered;  // by any commit that has been confirmed
  };

  bool is_java() const { return client_.library == scenario::KafkaLibrary::java; }
  void store(const Delivery& delivery);
  Offsets uncommitted() const;
  void on_committed();

  Node& node_;
  const scenario::KafkaSettings& client_;
  const Fetcher& fetcher_;
  Committer& committer_;
  std::function<void()> wake_;
  std::map<PartitionId, Progress> progress_;
  Instant next_commit_;
  Timer timer_;
};

}  // namespace acklab::messaging::kafka
