#include "core/messaging/kafka/fetcher.hpp"

#include "core/messaging/kafka/server.hpp"

namespace acklab::messaging::kafka {

Fetcher::Fetcher(const Cluster& cluster, Node& node, const scenario::KafkaSettings& settings,
                 std::function<void()> wake)
    : cluster_(cluster),
      node_(node),
      settings_(settings),
      wake_(std::move(wake)),
      metadata_(cluster, node, settings.metadata_max_age, [this] { on_metadata(); }) {
  node.watch_links([this](NodeId peer, Link state) { on_link(peer, state); });
}

bool Fetcher::is_current(const Delivery& delivery) const {
  const auto found = streams_.find({delivery.stream});
  return found != streams_.end() && found->second.session == delivery.session;
}

void Fetcher::discard(Stream& stream, Cause cause) {
  for (const Delivery& delivery : std::exchange(stream.fetched, {})) {
    note_delivery(node_, Event::discarded, delivery, cause);
  }
  stream.fetch_from = stream.position;
  stream.request = {};
}

void Fetcher::discard_fetched(Cause cause) {
  for (auto& [partition, stream] : streams_) discard(stream, cause);
}

void Fetcher::assign(PartitionId partition, std::optional<Position> position, Cause cause) {
  Stream& stream = streams_[partition];
  stream.session = ++sessions_;
  stream.position = position;
  discard(stream, cause);
}

void Fetcher::revoke(PartitionId partition, Cause cause) {
  discard(streams_.at(partition), cause);
  streams_.erase(partition);
}

void Fetcher::seek_back(const Delivery& delivery) {
  Stream& stream = streams_.at({delivery.stream});
  // Another worker may already have gone further back.
  if (!stream.position || stream.position->offset <= delivery.receipt) return;
  stream.position = {delivery.receipt, std::nullopt};
  discard(stream, Cause::rewound);
}

void Fetcher::take(std::size_t most, Fifo<Delivery>& batch) {
  // From the partition that was being read, so that a busy one cannot starve the others.
  auto entry = streams_.lower_bound(last_taken_);
  for (std::size_t visited = 0; visited < streams_.size() && batch.size() < most;
       ++visited, ++entry) {
    if (entry == streams_.end()) entry = streams_.begin();
    Stream& stream = entry->second;
    if (stream.fetched.empty()) continue;
    while (!stream.fetched.empty() && batch.size() < most) {
      batch.push_back(stream.fetched.front());
      stream.fetched.pop_front();
    }
    const bool is_drained = stream.fetched.empty();
    stream.position =
        is_drained ? stream.fetch_from : Position{batch.back().receipt + 1, batch.back().epoch};
    last_taken_ = {entry->first.value + (is_drained ? 1 : 0)};
  }
}

void Fetcher::fetch_more() {
  for (auto& [partition, stream] : streams_) {
    if (stream.fetched.empty() && !stream.request && !stream.has_failed) fetch(partition, stream);
  }
}

void Fetcher::fetch(PartitionId partition, Stream& stream) {
  const Leadership& leadership = metadata_[partition];
  if (!leadership.leader) return;
  const Port<Server> leader = cluster_[leadership.leader];
  if (node_.link_to(leader.node()) != Link::open) return;
  stream.request = {requests_++};
  stream.asked = leadership;
  const FetchRequest request{stream.request,    partition,  leadership.epoch,
                             stream.fetch_from, &settings_, node_.port(*this)};
  const sim::Sent sent =
      node_.send(Site::fetch, {}, leader, [request](Server& server) { server.on_fetch(request); });
  if (sent.arrival > node_.now() + settings_.request_timeout) {
    node_.after(settings_.request_timeout,
                [this, partition, id = request.id] { on_timeout(partition, id, {}); });
  }
}

Fetcher::Stream* Fetcher::awaiting(PartitionId partition, RequestId id) {
  const auto found = streams_.find(partition);
  return found != streams_.end() && found->second.request == id ? &found->second : nullptr;
}

void Fetcher::on_response(const FetchResponse& response) {
  Stream* stream = awaiting(response.partition, response.id);
  if (stream == nullptr) return;
  stream->request = {};
  if (response.problem) note_problem(node_, *response.problem);
  stream->has_failed = !response.next;
  if (!response.next) return;
  stream->fetch_from = response.next;
  if (response.is_reset) {
    stream->session = ++sessions_;
    stream->last_reset = response.next;
    node_.record({.kind = Event::group_moved,
                  .detail = Move::reset,
                  .peer = node_.id(),
                  .place = cluster_[response.partition].places.front(),
                  .value = response.next->offset});
  }
  for (Delivery delivery : response.records) {
    delivery.session = stream->session;
    note_delivery(node_, Event::received, delivery);
    stream->fetched.push_back(delivery);
  }
  if (stream->fetched.empty()) stream->position = response.next;
  wake_();
}

void Fetcher::on_timeout(PartitionId partition, RequestId id, MessageId first_lost) {
  Stream* stream = awaiting(partition, id);
  if (stream == nullptr) return;
  note_problem(node_, Problem::fetch_timeout, first_lost, cluster_[stream->asked.leader].node());
  stream->request = {};
  // If even the quickest packet is too slow, every further fetch would time out too.
  stream->has_failed = cluster_.world.scenario.latency.shortest > settings_.request_timeout;
  wake_();
}

void Fetcher::on_metadata() {
  for (auto& [partition, stream] : streams_) {
    const Leadership& now = metadata_[partition];
    if (now.leader != stream.asked.leader || now.epoch != stream.asked.epoch) stream.request = {};
  }
  wake_();
}

void Fetcher::on_link(NodeId peer, Link state) {
  const BrokerId broker = cluster_.broker_on(peer);
  if (!broker) return;
  for (auto& [partition, stream] : streams_) {
    if (state == Link::closed && stream.asked.leader == broker) stream.request = {};
  }
  wake_();
}

}  // namespace acklab::messaging::kafka
