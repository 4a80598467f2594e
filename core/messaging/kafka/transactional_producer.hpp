#pragma once

#include <deque>
#include <set>

#include "core/messaging/kafka/producer.hpp"
#include "core/messaging/kafka/resender.hpp"
#include "core/messaging/kafka/transaction_coordinator.hpp"

namespace acklab::messaging::kafka {

// A producer with a transactional.id. For a producing application it commits as soon as all that
// it has sent is stored, and only then confirms. For a consumer that forwards, it confirms each
// record as stored, and the transaction stays open until the consumer commits its offsets in it.
class TransactionalProducer final : public Publisher {
 public:
  using Ended = std::function<void(std::optional<Problem>)>;

  TransactionalProducer(const Cluster& cluster, Node& node, const Outlet& outlet);

  void publish(MessageId message, Done done) override;
  void when_worth_resending(MessageId message, const std::function<void()>& resend) override;
  void on_response(const TransactionResponse& response);

  void commit_with_offsets(GroupId group, Commit offsets, Cargo input, Ended ended);
  // An abort does not rewind the consumer; whoever reads the input has to.
  void on_abort(std::function<void()> rewind) { rewind_ = std::move(rewind); }

 private:
  struct Waiting {
    PendingRecord record;
    PartitionId partition;
  };

  void advance();
  void send_waiting();
  void on_stored(std::size_t index, Published outcome);
  void ask(TransactionRequest request);
  void close_transaction(const TransactionResponse& response, bool is_committed);

  const Cluster& cluster_;
  Node& node_;
  const scenario::KafkaProducerSettings& settings_;
  bool commits_itself_;
  std::string transactional_id_;
  Producer producer_;
  Resender resender_;

  Epoch epoch_ = 0;
  bool is_fenced_ = false;
  std::optional<TransactionRequest> asked_;
  std::uint32_t requests_ = 0;
  std::deque<Waiting> waiting_;

  std::set<PartitionId> added_;
  std::vector<PendingRecord> sent_;
  std::size_t unstored_ = 0;
  bool must_abort_ = false;
  std::optional<TransactionRequest> wanted_commit_;
  Ended ended_;
  std::function<void()> rewind_;
  Timer next_round_;
};

}  // namespace acklab::messaging::kafka
