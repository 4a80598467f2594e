#include "core/messaging/kafka/server.hpp"

#include <algorithm>

#include "core/messaging/kafka/fetcher.hpp"
#include "core/messaging/kafka/producer.hpp"
#include "core/messaging/kafka/reading.hpp"
#include "core/messaging/kafka/transaction_coordinator.hpp"

namespace acklab::messaging::kafka {
namespace {

using scenario::Acks;

enum class Which : std::uint8_t { all, accepted };

Cargo cargo_of(const ProduceRequest& request, Which which) {
  Cargo cargo;
  for (const ProduceRequest::Batch& batch : request.batches) {
    if (which == Which::accepted && batch.problem) continue;
    for (const MessageId message : batch.messages.subjects()) cargo.add(message);
  }
  return cargo;
}

}  // namespace

Server::Server(const Cluster& cluster, Node& node, BrokerId id, const Repeater& repeater)
    : cluster_(cluster),
      node_(node),
      id_(id),
      repeater_(repeater),
      slots_(cluster.partitions.size()) {
  for (std::size_t index = 0; index < cluster.partitions.size(); ++index) {
    const Partition& partition = cluster.partitions[index];
    for (std::size_t replica = 0; replica < partition.replicas.size(); ++replica) {
      if (partition.replicas[replica] != id) continue;
      const PlaceId place = partition.places[replica];
      slots_[index] = disk_.size();
      disk_.push_back({PartitionId::at(index), place, Log(node, place, cluster.settings)});
    }
  }
}

void Server::boot() {
  memory_ = std::make_unique<Memory>();
  memory_->metadata =
      std::make_unique<MetadataCache>(cluster_, node_, Duration{}, [this] { on_metadata(); });
  memory_->roles.resize(disk_.size());
  for (Replica& replica : disk_) {
    Role& role = role_in(replica.partition);
    role.replica = &replica;
    watch_retention(role);
  }
  node_.watch_links([this](NodeId peer, Link state) { on_link(peer, state); });
}

void Server::on_metadata() {
  for (Role& role : memory_->roles) take_role(role);
  for (auto& request : std::exchange(memory_->until_loaded, {}))
    node_.after({}, std::move(request));
  serve();
}

void Server::take_role(Role& role) {
  const Metadata& metadata = **memory_->metadata;
  const Leadership& now = metadata[role.replica->partition];
  const bool is_new_term = now.leader != role.known.leader || now.epoch != role.known.epoch;
  role.known = now;
  if (is_new_term) {
    role.unconfirmed_markers.clear();
    role.leader = now.leader == id_
                      ? std::make_unique<Leader>(cluster_, node_, id_, *role.replica, metadata)
                      : nullptr;
    follow(role);
  }
  if (!role.leader) return;
  role.leader->on_metadata(metadata);
  for (const ReplicaFetch& fetch : std::exchange(role.early_fetches, {})) {
    if (fetch.leader_epoch == now.epoch) role.leader->on_fetch(fetch);
    if (fetch.leader_epoch > now.epoch) role.early_fetches.push_back(fetch);
  }
  role.leader->review();
}

void Server::on_link(NodeId peer, Link state) {
  const BrokerId broker = cluster_.broker_on(peer);
  for (Role& role : memory_->roles) {
    if (state == Link::open && broker && role.known.leader == broker) follow(role);
    if (state == Link::closed) {
      std::erase_if(role.consumers,
                    [&](const auto& fetch) { return fetch.fetcher.node() == peer; });
    }
  }
}

void Server::follow(Role& role) {
  role.own_fetch = {};
  const BrokerId leader = role.known.leader;
  if (!leader || leader == id_ || node_.link_to(cluster_[leader].node()) != Link::open) return;
  role.own_fetch = {memory_->requests++};
  const Replica& replica = *role.replica;
  const ReplicaFetch fetch{role.own_fetch,   replica.partition,          id_,
                           role.known.epoch, replica.log.end_position(), replica.high_watermark,
                           node_.port(*this)};
  const sim::Sent sent = node_.send(Site::replica_fetch, {}, cluster_[leader],
                                    [fetch](Server& server) { server.on_replica_fetch(fetch); });
  if (sent.arrival > node_.now() + replica_timeout) {
    node_.after(replica_timeout, [this, fetch] { on_replica_timeout(fetch.partition, fetch.id); });
  }
}

void Server::on_replica_timeout(PartitionId partition, RequestId id) {
  Role& role = role_in(partition);
  if (role.own_fetch == id) follow(role);
}

void Server::on_replica_data(const ReplicaData& data) {
  Role& role = role_in(data.partition);
  if (role.own_fetch != data.id) return;
  Replica& replica = *role.replica;
  replica.log.truncate(data.first);
  if (data.first > replica.log.end()) replica.log.restart_at(data.first);
  for (const Entry& entry : data.entries) replica.log.append(entry, {});
  replica.high_watermark = std::min(data.high_watermark, replica.log.end());
  watch_retention(role);
  follow(role);
}

void Server::on_replica_fetch(const ReplicaFetch& fetch) {
  Role& role = role_in(fetch.partition);
  if (role.leader && role.leader->epoch() == fetch.leader_epoch) {
    role.leader->on_fetch(fetch);
    role.leader->review();
    serve();
  } else {
    role.early_fetches.push_back(fetch);
  }
}

void Server::on_isr_answer(PartitionId partition, Epoch epoch) {
  Role& role = role_in(partition);
  if (!role.leader || role.leader->epoch() != epoch) return;
  role.leader->on_isr_answer();
  role.leader->review();
  serve();
}

void Server::on_produce(ProduceRequest&& request, const sim::Strikes& strikes) {
  if (!memory_->metadata->is_loaded()) {
    memory_->until_loaded.emplace_back(
        [this, request, strikes]() mutable { on_produce(std::move(request), strikes); });
    return;
  }
  for (ProduceRequest::Batch& batch : request.batches) {
    store(batch, request,
          !strikes.all().empty() &&
              std::ranges::any_of(batch.messages.subjects(), [&](MessageId message) {
                return strikes.has(sim::Verb::fail, message);
              }));
  }
  const Cargo accepted = accepted_at(Site::after_store, request);
  memory_->unanswered.push_back(std::move(request));
  node_.step(Site::after_store, accepted, [this] { serve(); });
}

Cargo Server::accepted_at(Site step, const ProduceRequest& request) const {
  return node_.is_watched(step) ? cargo_of(request, Which::accepted) : Cargo{};
}

void Server::store(ProduceRequest::Batch& batch, const ProduceRequest& request, bool fails) {
  Role& role = role_in(batch.partition);
  if (!role.leader) {
    batch.problem = Problem::not_leader_or_follower;
    return;
  }
  if (fails || (request.acks == Acks::all && !role.leader->has_enough_replicas())) {
    batch.problem = Problem::not_enough_replicas;
    return;
  }
  Log& log = role.replica->log;
  const std::span<const MessageId> messages = batch.messages.subjects();
  const Admission admission = log.admit(batch.stamp, static_cast<std::uint32_t>(messages.size()));
  batch.problem = admission.problem;
  if (batch.problem) return;

  const NodeId publisher = request.producer.node();
  EntryKind kind = EntryKind::first_of_batch;
  for (const MessageId message : messages) {
    if (admission.stored_until) {
      node_.record({.kind = Event::copy_absorbed,
                    .peer = publisher,
                    .place = role.replica->place,
                    .subject = message});
      continue;
    }
    log.append({message, cluster_.world.new_copy(), node_.now(), batch.stamp, role.leader->epoch(),
                std::exchange(kind, EntryKind::rest_of_batch)},
               publisher);
    if (!batch.stamp.is_transactional) cluster_.world.note_accepted(node_, publisher, message);
  }
  batch.awaited = admission.stored_until.value_or(log.end());
  batch.leader_epoch = role.leader->epoch();
  role.leader->review();
  watch_retention(role);
}

void Server::on_marker(const Marker& marker) {
  if (!memory_->metadata->is_loaded()) {
    memory_->until_loaded.emplace_back([this, marker] { on_marker(marker); });
    return;
  }
  Role& role = role_in(marker.partition);
  // If it does not lead, the coordinator will hear who does, and send the marker there.
  if (!role.leader) return;
  Log& log = role.replica->log;
  if (log.needs_marker(marker.pid, marker.epoch)) {
    log.append({.time = node_.now(),
                .stamp = {marker.pid, marker.epoch},
                .leader_epoch = role.leader->epoch(),
                .kind = marker.kind},
               {});
  }
  role.unconfirmed_markers.emplace_back(marker, log.end());
  role.leader->review();
  serve();
}

void Server::on_fetch(const FetchRequest& request) {
  Role& role = role_in(request.partition);
  const auto earlier = std::ranges::find(role.consumers, request.fetcher, &FetchRequest::fetcher);
  if (earlier == role.consumers.end()) {
    role.consumers.push_back(request);
  } else if (earlier->id < request.id) {
    *earlier = request;
  }
  if (role.leader) answer_consumers(role);
}

// Producers hear before followers and consumers do, so `after-confirm` lies between them.
void Server::serve() {
  if (!confirm_produces()) return;
  for (Role& role : memory_->roles) {
    if (!role.leader) continue;
    if (!role.unconfirmed_markers.empty()) confirm_markers(role);
    if (role.leader->has_followers()) role.leader->answer_followers();
    if (!role.consumers.empty()) answer_consumers(role);
  }
}

bool Server::settle(ProduceRequest::Batch& batch, Acks acks) {
  if (batch.problem || acks != Acks::all) return true;
  const Role& role = role_in(batch.partition);
  if (!role.leader || role.leader->epoch() != batch.leader_epoch) {
    batch.problem = Problem::not_leader_or_follower;
  } else if (role.replica->high_watermark < batch.awaited) {
    return false;
  } else if (!role.leader->has_enough_replicas()) {
    batch.problem = Problem::not_enough_replicas_after_append;
  }
  return true;
}

bool Server::confirm_produces() {
  auto& unanswered = memory_->unanswered;
  for (auto waiting = unanswered.begin(); waiting != unanswered.end();) {
    const Acks acks = waiting->acks;
    if (!std::ranges::all_of(waiting->batches, [&](auto& batch) { return settle(batch, acks); })) {
      ++waiting;
      continue;
    }
    const Cargo accepted = accepted_at(Site::after_confirm, *waiting);
    if (acks != Acks::none) {
      const Cargo all = cargo_of(*waiting, Which::all);
      const Port<Producer> producer = waiting->producer;
      node_.send(
          Site::publish_ack, all, producer,
          [response = std::move(*waiting)](Producer& client) { client.on_response(response); });
    }
    waiting = unanswered.erase(waiting);
    if (!node_.passes(Site::after_confirm, accepted, [this] { serve(); })) return false;
  }
  return true;
}

void Server::confirm_markers(Role& role) {
  auto& markers = role.unconfirmed_markers;
  while (!markers.empty() && markers.front().second <= role.replica->high_watermark) {
    node_.send(Site::transaction, {}, cluster_.transactions,
               [marker = markers.front().first](TransactionCoordinator& coordinator) {
                 coordinator.on_marker_written(marker);
               });
    markers.erase(markers.begin());
  }
}

void Server::answer_consumers(Role& role) {
  for (auto request = role.consumers.begin(); request != role.consumers.end();) {
    std::optional<FetchResponse> response;
    if (request->leader_epoch == role.leader->epoch()) {
      response = read_for_consumer(*role.replica, *request, node_.now());
    }
    if (response) {
      answer(*request, std::move(*response));
      request = role.consumers.erase(request);
    } else {
      ++request;
    }
  }
}

void Server::answer(const FetchRequest& request, FetchResponse response) {
  const auto shared = std::make_shared<const FetchResponse>(std::move(response));
  const sim::Sent sent =
      node_.send(shared->records.empty() ? Site::notice : Site::deliver, Cargo::of(shared->records),
                 request.fetcher, [shared](Fetcher& fetcher) { fetcher.on_response(*shared); });
  repeat_struck(repeater_, node_, cluster_.world.topology.group_of(request.fetcher.node()), sent,
                shared->records);
  const Instant deadline = node_.now() + request.settings->request_timeout;
  if (sent.arrival > deadline) {
    const MessageId first = shared->records.empty() ? MessageId{} : shared->records.front().message;
    node_.remind(request.fetcher, deadline,
                 [partition = request.partition, id = request.id, first](Fetcher& fetcher) {
                   fetcher.on_timeout(partition, id, first);
                 });
  }
}

void Server::watch_retention(Role& role) {
  Replica& replica = *role.replica;
  // A size limit can be reached sooner than the age limit that the timer was set for.
  if (role.retention.is_set() && !cluster_.settings.retention_bytes) return;
  const Instant due = std::max(replica.log.next_expiry(), node_.now() + Duration{1});
  role.retention = node_.timer(
      sim::next_tick({}, cluster_.settings.retention_check_interval, due),
      [this, &role, &replica] {
        replica.log.delete_expired_segments(replica.high_watermark);
        watch_retention(role);
      },
      sim::EventKind::background);
}

}  // namespace acklab::messaging::kafka
