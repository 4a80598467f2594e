#include "core/messaging/kafka/transaction_coordinator.hpp"

#include "core/messaging/kafka/server.hpp"
#include "core/messaging/kafka/transactional_producer.hpp"

namespace acklab::messaging::kafka {

using Kind = TransactionRequest::Kind;

TransactionCoordinator::TransactionCoordinator(const Cluster& cluster, Node& node,
                                               const Controller& controller,
                                               std::deque<GroupCoordinator>& groups)
    : cluster_(cluster), node_(node), controller_(controller), groups_(groups) {
  node.watch_links([this](NodeId peer, Link state) {
    if (state == Link::open && cluster_.broker_on(peer)) send_markers();
  });
}

void TransactionCoordinator::on_request(const TransactionRequest& request) {
  Transaction& transaction = transactions_[request.transactional_id];
  if (!transaction.pid) transaction.pid = {cluster_.world.unique_number()};
  transaction.waiting.push_back(request);
  serve(transaction);
}

void TransactionCoordinator::serve(Transaction& transaction) {
  while (!transaction.waiting.empty() && transaction.unmarked.empty()) {
    const TransactionRequest request = std::move(transaction.waiting.front());
    transaction.waiting.pop_front();
    const bool is_repeat = request.producer == transaction.owner &&
                           request.id <= transaction.last_end.id &&
                           static_cast<bool>(transaction.last_end.id);
    TransactionResponse response = transaction.last_end;
    if (!is_repeat) {
      const std::optional<Problem> problem = carry_out(transaction, request);
      response = {request.id, problem, transaction.pid, transaction.epoch};
      if (request.kind == Kind::commit && request.producer == transaction.owner) {
        transaction.last_end = response;
      }
    }
    node_.send(request.group ? Site::ack_reply : Site::transaction, request.input, request.producer,
               [response](TransactionalProducer& producer) { producer.on_response(response); });
  }
}

std::optional<Problem> TransactionCoordinator::carry_out(Transaction& transaction,
                                                         const TransactionRequest& request) {
  if (request.kind == Kind::init) {
    if (transaction.partitions.empty()) {
      ++transaction.epoch;
    } else {
      end(transaction, TransactionEnd::fenced);
    }
    transaction.owner = request.producer;
    transaction.last_end = {};
    return std::nullopt;
  }
  if (request.producer != transaction.owner) return Problem::producer_fenced;
  if (request.epoch != transaction.epoch) return Problem::invalid_producer_epoch;
  if (request.kind == Kind::commit) return commit(transaction, request);
  if (request.kind == Kind::abort) {
    end(transaction, TransactionEnd::aborted);
    return std::nullopt;
  }
  if (transaction.partitions.empty()) {
    transaction.timeout =
        node_.timer(sim::next_tick({}, cluster_.settings.transaction_cleanup_interval,
                                   node_.now() + request.timeout + Duration{1}),
                    [this, &transaction] { end(transaction, TransactionEnd::timed_out); });
  }
  transaction.partitions.insert(request.partition);
  return std::nullopt;
}

std::optional<Problem> TransactionCoordinator::commit(Transaction& transaction,
                                                      const TransactionRequest& request) {
  if (request.group) {
    if (const auto refusal = groups_[request.group.value].commit(request.offsets)) {
      end(transaction, TransactionEnd::aborted);
      return refusal;
    }
  }
  for (const MessageId message : request.output.subjects()) {
    if (message) cluster_.world.note_accepted(node_, request.producer.node(), message);
  }
  end(transaction, TransactionEnd::committed);
  return std::nullopt;
}

void TransactionCoordinator::end(Transaction& transaction, TransactionEnd how) {
  const NodeId owner = transaction.owner.node();
  const bool is_imposed = how == TransactionEnd::fenced || how == TransactionEnd::timed_out;
  node_.record({.kind = Event::transaction_ended,
                .detail = how,
                .peer = owner,
                .reason = is_imposed ? node_.blame({}, owner) : sim::RecordId{}});
  ++transaction.epoch;
  transaction.timeout.cancel();
  transaction.marker =
      how == TransactionEnd::committed ? EntryKind::commit_marker : EntryKind::abort_marker;
  transaction.unmarked = std::exchange(transaction.partitions, {});
  send_markers(transaction);
}

void TransactionCoordinator::send_markers() {
  for (const auto& [id, transaction] : transactions_) send_markers(transaction);
}

void TransactionCoordinator::send_markers(const Transaction& transaction) {
  for (const PartitionId partition : transaction.unmarked) {
    const BrokerId leader = controller_.metadata()[partition].leader;
    if (!leader || node_.link_to(cluster_[leader].node()) != Link::open) continue;
    node_.send(Site::transaction, {}, cluster_[leader],
               [marker = Marker{partition, transaction.pid, transaction.epoch, transaction.marker}](
                   Server& server) { server.on_marker(marker); });
  }
}

void TransactionCoordinator::on_marker_written(const Marker& marker) {
  for (auto& [id, transaction] : transactions_) {
    if (transaction.pid != marker.pid || transaction.epoch != marker.epoch) continue;
    transaction.unmarked.erase(marker.partition);
    serve(transaction);
  }
}

}  // namespace acklab::messaging::kafka
