#pragma once

#include <deque>
#include <functional>
#include <map>
#include <set>
#include <string>

#include "core/messaging/kafka/controller.hpp"
#include "core/messaging/kafka/group_coordinator.hpp"
#include "core/messaging/kafka/protocol.hpp"

namespace acklab::messaging::kafka {

class TransactionalProducer;

struct TransactionRequest {
  enum class Kind : std::uint8_t { init, add_partition, commit, abort };

  Kind kind{};
  RequestId id;
  std::string transactional_id;
  Epoch epoch = 0;
  Duration timeout;
  Port<TransactionalProducer> producer;
  PartitionId partition;

  // A commit: what it published and, from sendOffsetsToTransaction, what it consumed.
  Cargo output;
  Cargo input;
  GroupId group;
  Commit offsets;
};

struct TransactionResponse {
  RequestId id;
  std::optional<Problem> problem;
  Pid pid;
  Epoch epoch = 0;
};

// Decides transactions and has their markers written. As in transaction protocol 2, the epoch
// rises whenever one ends. A request for an id waits until that id's markers are all written.
class TransactionCoordinator {
 public:
  TransactionCoordinator(const Cluster& cluster, Node& node, const Controller& controller,
                         std::deque<GroupCoordinator>& groups);

  void on_request(const TransactionRequest& request);
  void on_marker_written(const Marker& marker);
  // Whenever a leader may have changed or come back.
  void send_markers();

 private:
  struct Transaction {
    Pid pid;
    Epoch epoch = 0;
    Port<TransactionalProducer> owner;
    std::set<PartitionId> partitions;  // of the open transaction
    Timer timeout;
    std::set<PartitionId> unmarked;
    EntryKind marker{};
    std::deque<TransactionRequest> waiting;
    TransactionResponse last_end;  // for a commit that is sent again
  };

  void serve(Transaction& transaction);
  std::optional<Problem> carry_out(Transaction& transaction, const TransactionRequest& request);
  std::optional<Problem> commit(Transaction& transaction, const TransactionRequest& request);
  void end(Transaction& transaction, TransactionEnd how);
  void send_markers(const Transaction& transaction);

  const Cluster& cluster_;
  Node& node_;
  const Controller& controller_;
  std::deque<GroupCoordinator>& groups_;
  std::map<std::string, Transaction> transactions_;
};

}  // namespace acklab::messaging::kafka
