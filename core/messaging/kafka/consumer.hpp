#pragma once

#include <memory>

#include "core/messaging/kafka/auto_commit.hpp"

namespace acklab::messaging::kafka {

class TransactionalProducer;

// The consumer client. Whatever the coordinator says takes effect inside the next `poll`, so the
// records that an earlier poll returned are still worked on after an eviction.
class Consumer final : public Subscription {
 public:
  Consumer(const Cluster& cluster, Setup setup, TransactionalProducer* transaction);

  std::optional<Delivery> poll() override;
  scenario::AckMode ack_mode() const override { return settings().ack; }
  bool is_ack_cumulative() const override { return true; }
  void ack(std::span<const Delivery> deliveries, Answer accepted) override;
  void retry(const Delivery& delivery, Duration wait, Done done) override;
  void dead_letter(const Delivery& delivery, Answer needs_ack) override;
  void close(const Done& done) override;
  void discard_all(Cause cause) override;

  void on_joined(const JoinResponse& response);
  void on_rebalance(Generation generation);
  void on_evicted();

 private:
  void refill_batch();
  void keep_membership();
  void apply(const JoinResponse& assignment);
  void join();
  bool revoke_unless(const std::function<bool(PartitionId)>& is_kept);
  void leave(Cause cause);
  void lose_membership();

  void commit_in_transaction(std::span<const Delivery> deliveries, Answer accepted);
  void on_commit_refused(const Membership& committed_as);
  void rewind_to_committed();

  const Cluster& cluster_;
  const scenario::KafkaSettings& client_;
  TopicId topic_;
  Port<GroupCoordinator> coordinator_;
  TransactionalProducer* transaction_;
  Membership membership_;
  Fetcher fetcher_;
  Committer committer_;
  std::unique_ptr<AutoCommit> auto_commit_;

  bool needs_join_ = true;
  bool is_joining_ = false;
  std::uint32_t partitions_known_ = 0;
  std::optional<JoinResponse> unapplied_;
  Timer poll_deadline_;
  bool is_idle_ = true;  // and so has been polling all along
};

}  // namespace acklab::messaging::kafka
