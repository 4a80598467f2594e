#include "core/messaging/kafka/producer.hpp"

#include <algorithm>

#include "core/messaging/backoff.hpp"
#include "core/messaging/kafka/partitioner.hpp"
#include "core/messaging/kafka/server.hpp"

namespace acklab::messaging::kafka {
namespace {

using scenario::Acks;
using scenario::message_bytes;

// librdkafka's sticky.partitioning.linger.ms.
constexpr Duration sticky_time = sim::milliseconds(10);

Duration retry_wait(const scenario::KafkaSettings& client, std::uint32_t retry, sim::Luck luck) {
  if (client.retry_backoff >= client.retry_backoff_max) return client.retry_backoff_max;
  const Duration middle = exponential(client.retry_backoff, client.retry_backoff_max, retry);
  return std::min(client.retry_backoff_max, luck.between(middle - middle / 5, middle + middle / 5));
}

}  // namespace

Producer::Producer(const Cluster& cluster, Node& node, const Outlet& outlet,
                   std::function<void()> on_metadata)
    : cluster_(cluster),
      node_(node),
      outlet_(outlet),
      client_(outlet.vendor.kafka),
      settings_(client_.producer),
      topic_(cluster.topic_named(outlet.to)),
      metadata_(cluster, node, client_.metadata_max_age,
                [this, on_metadata = std::move(on_metadata)] {
                  release_resends();
                  if (on_metadata) on_metadata();
                  pump();
                }),
      windows_(cluster.brokers.size()) {
  if (settings_.enable_idempotence) stamp_.pid = {cluster.world.unique_number()};
  while (queues_.size() < cluster[topic_].partitions.size())
    queues_.emplace_back(settings_, waiting_batches_);
  node.watch_links([this](NodeId peer, Link state) { on_link(peer, state); });
}

void Producer::begin_transaction(Pid pid, Epoch epoch) {
  stamp_ = {.pid = pid, .epoch = epoch, .is_transactional = true};
  for (BatchQueue& queue : queues_) queue.number_from_zero();
}

PartitionId Producer::partition_by_key(MessageId message) const {
  const scenario::Messages& messages = cluster_.world.messages();
  const scenario::KeyId key = messages.key(message);
  KeyHash& known = key_hashes_[key.value % key_hashes_.size()];
  if (known.key != key) known = {key, hash_of_key(settings_.partitioner, messages.key_text(key))};
  return partition_at(known.hash % metadata_.partition_count(topic_));
}

PartitionId Producer::choose_partition(MessageId message) {
  if (outlet_.keyed) return partition_by_key(message);
  const bool has_stayed_enough = client_.library == scenario::KafkaLibrary::java
                                     ? sticky_bytes_ >= settings_.batch_size
                                     : node_.now() - sticky_since_ >= sticky_time;
  if (sticky_bytes_ == 0 || has_stayed_enough) {
    sticky_partition_ = static_cast<std::uint32_t>(
        node_.luck(sim::Purpose::partition, message, 0).below(metadata_.partition_count(topic_)));
    sticky_bytes_ = 0;
    sticky_since_ = node_.now();
  }
  sticky_bytes_ += message_bytes;
  return partition_at(sticky_partition_);
}

void Producer::publish(MessageId message, Done done) {
  publish_to({}, {message, std::move(done)});
}

void Producer::publish_to(PartitionId partition, PendingRecord&& record) {
  if (!is_pumping_ && blocked_.empty() && can_admit() && first_expiry_ > node_.now()) {
    admit(partition, std::move(record));
  } else {
    blocked_.push_back({std::move(record), partition, node_.now() + settings_.max_block});
  }
  pump();
}

// Callbacks run last in each round, and may publish again.
void Producer::pump() {
  if (std::exchange(is_pumping_, true)) return;
  bool has_sent = true;
  while (has_sent || !finished_.empty()) {
    if (!finished_.empty()) report_finished();
    if (first_expiry_ <= node_.now()) expire_batches();
    if (!blocked_.empty()) admit_blocked();
    const BrokerId broker = waiting_batches_ > 0 ? find_ready_broker() : BrokerId{};
    has_sent = static_cast<bool>(broker);
    if (has_sent && !send_to(broker)) return;
  }
  is_pumping_ = false;
  wake_for_next_deadline();
}

void Producer::report_finished() {
  while (!finished_.empty()) {
    const auto [done, outcome] = std::move(finished_.front());
    finished_.pop_front();
    done(outcome);
  }
}

bool Producer::can_admit() const {
  return has_metadata() && buffered_bytes_ + message_bytes <= settings_.buffer_memory;
}

void Producer::admit(PartitionId partition, PendingRecord&& record) {
  buffered_bytes_ += message_bytes;
  queue_of(partition ? partition : choose_partition(record.message))
      .add(std::move(record), node_.now());
  first_expiry_ = std::min(first_expiry_, node_.now() + settings_.delivery_timeout);
}

void Producer::admit_blocked() {
  for (; !blocked_.empty(); blocked_.pop_front()) {
    Blocked& next = blocked_.front();
    if (can_admit()) {
      admit(next.partition, std::move(next.record));
    } else if (next.deadline <= node_.now()) {
      note_problem(node_, Problem::buffer_exhausted, next.record.message);
      finished_.emplace_back(std::move(next.record.done), Published::failed);
    } else {
      break;
    }
  }
}

void Producer::expire_batches() {
  first_expiry_ = sim::never;
  for (std::size_t number = 0; number < queues_.size(); ++number) {
    BatchQueue& queue = queues_[number];
    while (!queue.is_empty() &&
           queue.oldest().created + settings_.delivery_timeout <= node_.now()) {
      const BrokerId leader = metadata_[partition_at(number)].leader;
      const NodeId peer =
          cluster_[leader ? leader : cluster_[partition_at(number)].replicas.front()].node();
      for (const PendingRecord& record : queue.oldest().records) {
        note_problem(node_, Problem::delivery_timeout, record.message, peer);
      }
      finish(queue, queue.oldest(), Published::unknown);
    }
    if (queue.is_empty()) continue;
    first_expiry_ = std::min(first_expiry_, queue.oldest().created + settings_.delivery_timeout);
  }
}

bool Producer::can_send_to(BrokerId broker) const {
  return broker && windows_[broker.value].size() < settings_.max_in_flight &&
         node_.link_to(cluster_[broker].node()) != Link::closed;
}

BrokerId Producer::find_ready_broker() {
  for (std::size_t number = 0; number < queues_.size(); ++number) {
    const Batch* batch = queues_[number].next();
    if (batch == nullptr) continue;
    const Leadership& leadership = metadata_[partition_at(number)];
    if (can_send_to(leadership.leader) &&
        queues_[number].ready_at(*batch, leadership.epoch) <= node_.now()) {
      return leadership.leader;
    }
  }
  return {};
}

// False if the node froze.
bool Producer::send_to(BrokerId broker) {
  const RequestId id{requests_++};
  ProduceRequest request{id, settings_.acks, node_.port(*this)};
  Cargo cargo;
  for (std::size_t number = 0; number < queues_.size() && waiting_batches_ > 0; ++number) {
    BatchQueue& queue = queues_[number];
    Batch* batch = queue.next();
    if (batch == nullptr) continue;
    const Leadership& leadership = metadata_[partition_at(number)];
    if (leadership.leader != broker) continue;
    // A batch that is still lingering rides along; one that is backing off does not.
    if (batch->sends > 0 && queue.ready_at(*batch, leadership.epoch) > node_.now()) continue;
    request.batches.push_back(
        {partition_at(number), queue.stamp(*batch, stamp_), Cargo::of(batch->records)});
    for (const PendingRecord& record : batch->records) cargo.add(record.message);
    queue.note_sent(*batch, id, leadership.epoch);
    if (settings_.acks == Acks::none) finish(queue, *batch, Published::unchecked);
  }
  node_.send(Site::publish, cargo, cluster_[broker],
             [request = std::move(request)](Server& server, const sim::Strikes& strikes) mutable {
               server.on_produce(std::move(request), strikes);
             });
  if (settings_.acks != Acks::none) {
    windows_[broker.value].push_back(
        {id, false, node_.timer(node_.now() + client_.request_timeout, [this, broker, id] {
           fail_request(broker, id, Problem::request_timed_out);
           pump();
         })});
  }
  return !outlet_.is_origin || node_.passes(Site::after_publish, cargo, [this] {
    is_pumping_ = false;
    pump();
  });
}

void Producer::wake_for_next_deadline() {
  Instant next = blocked_.empty() ? sim::never : blocked_.front().deadline;
  if (buffered_bytes_ > 0) next = std::min(next, first_expiry_);
  for (std::size_t number = 0; number < queues_.size() && waiting_batches_ > 0; ++number) {
    BatchQueue& queue = queues_[number];
    const PartitionId partition = partition_at(number);
    const Batch* batch = queue.next();
    if (batch != nullptr && can_send_to(metadata_[partition].leader)) {
      next = std::min(next, queue.ready_at(*batch, metadata_[partition].epoch));
    }
  }
  if (wake_.is_set() && wake_at_ == next) return;
  wake_at_ = next;
  wake_ = node_.timer(next, [this] { pump(); });
}

void Producer::settle_request(BrokerId broker, RequestId id) {
  Fifo<Request>& window = windows_[broker.value];
  const bool is_oldest = window.empty() || window.front().id == id;
  const auto request =
      is_oldest ? window.begin() : std::ranges::lower_bound(window, id, {}, &Request::id);
  if (request == window.end() || request->id != id) return;
  request->is_settled = true;
  request->timeout.cancel();
  while (!window.empty() && window.front().is_settled) window.pop_front();
}

void Producer::on_response(const ProduceRequest& response) {
  for (std::size_t broker = 0; broker < windows_.size(); ++broker) {
    settle_request(BrokerId::at(broker), response.id);
  }
  for (const ProduceRequest::Batch& result : response.batches) {
    BatchQueue& queue = queue_of(result.partition);
    Batch* batch = queue.sent_in(response.id);
    if (batch == nullptr) continue;
    if (result.problem) {
      on_batch_error(queue, *batch, *result.problem, {});
    } else {
      finish(queue, *batch, Published::confirmed);
    }
  }
  pump();
}

void Producer::fail_request(BrokerId broker, RequestId id, Problem problem) {
  settle_request(broker, id);
  for (BatchQueue& queue : queues_) {
    if (Batch* batch = queue.sent_in(id)) on_batch_error(queue, *batch, problem, broker);
  }
}

void Producer::on_batch_error(BatchQueue& queue, Batch& batch, Problem problem, BrokerId broker) {
  for (const PendingRecord& record : batch.records) {
    note_problem(node_, problem, record.message, broker ? cluster_[broker].node() : NodeId{});
  }
  // With nothing ahead of it to wait for, a refused sequence number means a real gap.
  const bool is_gap = problem == Problem::out_of_order_sequence_number && batch.was_first_when_sent;
  const bool is_fatal =
      stamp_.is_transactional && (is_gap || problem == Problem::invalid_producer_epoch);
  if (is_gap) queue.restart_sequences();
  if (is_fatal || batch.sends > settings_.retries) {
    finish(queue, batch, broker ? Published::unknown : Published::failed);
    return;
  }
  queue.await_retry(
      batch, node_.now() + retry_wait(client_, batch.sends - 1,
                                      node_.luck(sim::Purpose::backoff,
                                                 batch.records.front().message, batch.sends)));
}

void Producer::finish(BatchQueue& queue, Batch& batch, Published outcome) {
  for (PendingRecord& record : batch.records) {
    buffered_bytes_ -= message_bytes;
    finished_.emplace_back(std::move(record.done), outcome);
  }
  queue.remove(batch, outcome);
}

void Producer::on_link(NodeId peer, Link state) {
  const BrokerId broker = cluster_.broker_on(peer);
  if (!broker) return;
  while (state == Link::closed && !windows_[broker.value].empty()) {
    fail_request(broker, windows_[broker.value].front().id, Problem::network_exception);
  }
  release_resends();
  pump();
}

bool Producer::is_futile(MessageId message) const {
  if (!has_metadata()) return true;
  const auto is_blocked = [this](PartitionId partition) {
    const Leadership& leadership = metadata_[partition];
    return !leadership.leader || node_.link_to(cluster_[leadership.leader].node()) != Link::open ||
           (settings_.acks == Acks::all && leadership.in_sync.size() < cluster_.min_in_sync());
  };
  return outlet_.keyed ? is_blocked(partition_by_key(message))
                       : std::ranges::all_of(cluster_[topic_].partitions, is_blocked);
}

void Producer::when_worth_resending(MessageId message, const std::function<void()>& resend) {
  if (is_futile(message)) {
    parked_resends_.emplace_back(message, resend);
  } else {
    resend();
  }
}

void Producer::release_resends() {
  for (auto& [message, resend] : std::exchange(parked_resends_, {})) {
    if (is_futile(message)) {
      parked_resends_.emplace_back(message, resend);
    } else {
      node_.after({}, resend);
    }
  }
}

}  // namespace acklab::messaging::kafka
