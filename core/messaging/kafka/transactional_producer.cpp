#include "core/messaging/kafka/transactional_producer.hpp"

namespace acklab::messaging::kafka {

using Kind = TransactionRequest::Kind;

TransactionalProducer::TransactionalProducer(const Cluster& cluster, Node& node,
                                             const Outlet& outlet)
    : cluster_(cluster),
      node_(node),
      settings_(outlet.vendor.kafka.producer),
      commits_itself_(outlet.is_origin),
      // Instances of a group would fence each other, so each adds its own name, as deployments do.
      transactional_id_(
          settings_.transactional_id +
          (outlet.is_origin ? "" : "/" + cluster.world.topology.cast.roster[node.id()].name)),
      producer_(cluster, node, outlet, [this] { advance(); }),
      resender_(node, cluster.transactions.node(), outlet.vendor.kafka.request_timeout) {
  node.watch_links([this](NodeId, Link) { resender_.on_link_open(); });
  ask({.kind = Kind::init});
}

void TransactionalProducer::publish(MessageId message, Done done) {
  waiting_.push_back({{message, std::move(done)}, {}});
  advance();
}

void TransactionalProducer::when_worth_resending(MessageId message,
                                                 const std::function<void()>& resend) {
  if (!is_fenced_) producer_.when_worth_resending(message, resend);
}

void TransactionalProducer::commit_with_offsets(GroupId group, Commit offsets, Cargo input,
                                                Ended ended) {
  wanted_commit_ = {.kind = Kind::commit,
                    .input = std::move(input),
                    .group = group,
                    .offsets = std::move(offsets)};
  ended_ = std::move(ended);
  advance();
}

// In an event of its own, since it is asked for from inside the producer's callbacks.
void TransactionalProducer::advance() {
  if (next_round_.is_set()) return;
  next_round_ = node_.soon([this] {
    if (is_fenced_ && !must_abort_) {
      for (Waiting& refused : std::exchange(waiting_, {})) {
        note_problem(node_, Problem::producer_fenced, refused.record.message);
        refused.record.done(Published::failed);
      }
    } else if (asked_ || !producer_.has_metadata()) {
      return;
    } else if (must_abort_) {
      if (unstored_ == 0) ask({.kind = Kind::abort});
    } else if (wanted_commit_) {
      if (unstored_ == 0) ask(*std::exchange(wanted_commit_, std::nullopt));
    } else if (commits_itself_ && !sent_.empty() && unstored_ == 0) {
      ask({.kind = Kind::commit});
    } else {
      send_waiting();
    }
  });
}

void TransactionalProducer::send_waiting() {
  if (waiting_.empty()) return;
  Waiting& next = waiting_.front();
  if (!next.partition) next.partition = producer_.choose_partition(next.record.message);
  if (!added_.contains(next.partition)) {
    ask({.kind = Kind::add_partition, .partition = next.partition});
    return;
  }
  const PartitionId partition = next.partition;
  const MessageId message = next.record.message;
  sent_.push_back(std::move(next.record));
  waiting_.pop_front();
  ++unstored_;
  advance();
  producer_.publish_to(partition, {message, [this, index = sent_.size() - 1](Published outcome) {
                                     on_stored(index, outcome);
                                   }});
}

void TransactionalProducer::on_stored(std::size_t index, Published outcome) {
  --unstored_;
  if (outcome != Published::confirmed) {
    must_abort_ = true;
  } else if (!commits_itself_) {
    std::exchange(sent_[index].done, nullptr)(outcome);
  }
  advance();
}

void TransactionalProducer::ask(TransactionRequest request) {
  request.id = {requests_++};
  request.transactional_id = transactional_id_;
  request.epoch = epoch_;
  request.timeout = settings_.transaction_timeout;
  request.producer = node_.port(*this);
  if (request.kind == Kind::commit) request.output = Cargo::of(sent_);
  const auto shared =
      std::make_shared<const TransactionRequest>(asked_.emplace(std::move(request)));
  const auto send = [this, shared] {
    node_.send(shared->group ? Site::ack : Site::transaction, shared->input, cluster_.transactions,
               [shared](TransactionCoordinator& coordinator) { coordinator.on_request(*shared); });
  };
  // Only the commit that stands for a consumer's ack can be lost.
  if (shared->group) {
    resender_.start(shared->input.first(), send);
  } else {
    send();
  }
}

void TransactionalProducer::on_response(const TransactionResponse& response) {
  if (!asked_ || asked_->id != response.id) return;
  const TransactionRequest request = *std::move(asked_);
  asked_.reset();
  resender_.stop();
  advance();
  if (response.problem) note_problem(node_, *response.problem, request.input.first());
  is_fenced_ = response.problem == Problem::producer_fenced;
  if (request.kind == Kind::add_partition) {
    added_.insert(request.partition);
    must_abort_ = must_abort_ || response.problem.has_value();
    return;
  }
  epoch_ = response.epoch;
  producer_.begin_transaction(response.pid, epoch_);
  if (request.kind != Kind::init) {
    close_transaction(response, request.kind == Kind::commit && !response.problem);
  }
}

void TransactionalProducer::close_transaction(const TransactionResponse& response,
                                              bool is_committed) {
  added_.clear();
  must_abort_ = false;
  if (!is_committed && rewind_) rewind_();
  for (const PendingRecord& record : std::exchange(sent_, {})) {
    if (record.done) record.done(is_committed ? Published::confirmed : Published::failed);
  }
  wanted_commit_.reset();
  if (ended_) {
    std::exchange(ended_, nullptr)(
        is_committed ? std::nullopt
                     : std::optional(response.problem.value_or(Problem::commit_failed)));
  }
}

}  // namespace acklab::messaging::kafka
