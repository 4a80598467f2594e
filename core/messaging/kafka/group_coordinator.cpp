#include "core/messaging/kafka/group_coordinator.hpp"

#include <algorithm>

#include "core/messaging/kafka/assignor.hpp"
#include "core/messaging/kafka/consumer.hpp"

namespace acklab::messaging::kafka {

GroupCoordinator::GroupCoordinator(const Cluster& cluster, Node& node, GroupId group)
    : cluster_(cluster),
      node_(node),
      topic_(cluster[cluster.topic_named(cluster.world.settings_of(group).from)]) {
  node.watch_links([this](NodeId peer, Link state) { on_link(peer, state); });
}

GroupCoordinator::Member* GroupCoordinator::find(MemberId id) {
  const auto found = std::ranges::find(members_, id, &Member::id);
  return found == members_.end() ? nullptr : &*found;
}

std::vector<GroupCoordinator::Member>::iterator GroupCoordinator::find(Port<Consumer> consumer) {
  return std::ranges::find_if(
      members_, [&](const Member& member) { return member.join.consumer == consumer; });
}

void GroupCoordinator::on_join(const JoinRequest& request) {
  const NodeId node = request.consumer.node();
  const bool was_empty = members_.empty();
  offset_expiry_.cancel();
  auto member = find(request.consumer);
  bool is_returning = false;
  if (!request.member && !request.settings->group_instance_id.empty()) {
    const auto known = std::ranges::find_if(
        members_, [&](const Member& other) { return other.is_static() && other.node() == node; });
    is_returning = known != members_.end();
    member = known;
  }
  if (member == members_.end()) {
    member = members_.emplace(std::ranges::upper_bound(members_, node, {}, &Member::node));
  }
  if (member->id != request.member || !member->id) member->id = {members_made_++};
  member->join = request;
  member->has_stopped_heartbeats = false;
  member->session.cancel();
  if (node_.link_to(node) != Link::open) await_session_timeout(*member);

  if (is_returning && !is_rebalancing_ && request.partitions_known == partitions_assigned_) {
    send_assignment(*member);
    return;
  }
  const MemberId id = member->id;
  start_rebalance(node);
  find(id)->has_rejoined = true;
  if (was_empty) {
    const auto complete = [this] { complete_if_all_joined(); };
    initial_delay_ =
        node_.is_setting_up()
            ? node_.soon(complete)
            : node_.timer(node_.now() + cluster_.settings.group_initial_rebalance_delay, complete);
  }
  complete_if_all_joined();
}

void GroupCoordinator::on_leave(Port<Consumer> consumer, Cause cause) {
  const auto member = find(consumer);
  if (member == members_.end()) return;
  member->has_stopped_heartbeats = true;
  if (member->is_static()) {
    // A static member never says that it leaves; it only falls silent.
    await_session_timeout(*member);
  } else {
    remove(member->id, cause);
  }
}

void GroupCoordinator::on_link(NodeId peer, Link state) {
  for (Member& member : members_) {
    if (member.node() != peer) continue;
    if (state == Link::closed) member.has_stopped_heartbeats = true;
    if (state != Link::open) {
      await_session_timeout(member);
    } else if (!member.has_stopped_heartbeats) {
      member.session.cancel();
    }
  }
}

void GroupCoordinator::await_session_timeout(Member& member) {
  if (member.session.is_set()) return;
  const scenario::KafkaConsumerSettings& settings = *member.join.settings;
  const Instant last_heard =
      std::max(member.last_commit,
               sim::last_tick(member.heartbeat_origin, settings.heartbeat_interval, node_.now()));
  member.session = node_.timer(last_heard + settings.session_timeout,
                               [this, id = member.id] { remove(id, Cause::session_timeout); });
}

void GroupCoordinator::remove(MemberId id, Cause cause) {
  const auto member = std::ranges::find(members_, id, &Member::id);
  const NodeId node = member->node();
  node_.record(
      {.kind = Event::member_removed,
       .detail = cause,
       .peer = node,
       .reason = cause == Cause::session_timeout ? node_.blame({}, node) : sim::RecordId{}});
  if (!member->has_stopped_heartbeats) {
    node_.send(Site::notice, {}, member->join.consumer,
               [](Consumer& consumer) { consumer.on_evicted(); });
  }
  members_.erase(member);
  if (members_.empty()) {
    is_rebalancing_ = false;
    initial_delay_.cancel();
    rebalance_timeout_.cancel();
    watch_offset_retention(node);
    return;
  }
  start_rebalance(node);
  complete_if_all_joined();
}

void GroupCoordinator::start_rebalance(NodeId instigator) {
  if (std::exchange(is_rebalancing_, true)) return;
  if (!node_.is_setting_up()) node_.record({.kind = Event::rebalance_started, .peer = instigator});
  Duration patience;
  for (Member& member : members_) {
    const scenario::KafkaConsumerSettings& settings = *member.join.settings;
    patience = std::max(patience, settings.max_poll_interval);
    member.has_rejoined = false;
    member.next_heartbeat = node_.timer(
        sim::next_tick(member.heartbeat_origin, settings.heartbeat_interval, node_.now()),
        [this, id = member.id] {
          const Member* due = find(id);
          if (due == nullptr || due->has_rejoined || due->has_stopped_heartbeats) return;
          node_.send(Site::notice, {}, due->join.consumer,
                     [generation = generation_](Consumer& consumer) {
                       consumer.on_rebalance(generation);
                     });
        });
  }
  rebalance_timeout_ = node_.timer(node_.now() + patience, [this] { on_rebalance_timeout(); });
}

void GroupCoordinator::on_rebalance_timeout() {
  initial_delay_.cancel();
  std::vector<MemberId> late;
  for (const Member& member : members_) {
    if (!member.has_rejoined) late.push_back(member.id);
  }
  for (const MemberId id : late) remove(id, Cause::poll_interval);
  complete_if_all_joined();
}

void GroupCoordinator::complete_if_all_joined() {
  if (!is_rebalancing_ || initial_delay_.is_set() ||
      !std::ranges::all_of(members_, &Member::has_rejoined)) {
    return;
  }
  is_rebalancing_ = false;
  rebalance_timeout_.cancel();
  ++generation_;
  Assignment owned;
  // While any member is cooperative it keeps its partitions, so the whole group has to be.
  scenario::Assignor assignor = members_.front().join.settings->assignor;
  for (const Member& member : members_) {
    owned.push_back(member.join.owned);
    partitions_assigned_ = std::max(partitions_assigned_, member.join.partitions_known);
    assignor = std::max(assignor, member.join.settings->assignor);
  }
  Assignment assignment = assign(assignor, partitions_assigned_, owned);
  if (!node_.is_setting_up()) {
    node_.record({.kind = Event::rebalance_completed,
                  .peer = members_.front().node(),
                  .value = generation_});
  }
  for (std::size_t index = 0; index < members_.size(); ++index) {
    members_[index].assigned = std::move(assignment[index]);
    send_assignment(members_[index]);
  }
}

void GroupCoordinator::send_assignment(Member& member) {
  member.next_heartbeat.cancel();
  member.heartbeat_origin = node_.now();
  JoinResponse response{member.id, generation_};
  for (const std::uint32_t number : member.assigned) {
    const PartitionId partition = topic_.partitions[number];
    const auto committed = offsets_.find(partition);
    response.partitions.emplace_back(
        partition, committed == offsets_.end() ? std::nullopt : std::optional(committed->second));
  }
  node_.send(
      Site::assign, {}, member.join.consumer,
      [response = std::move(response)](Consumer& consumer) { consumer.on_joined(response); });
}

void GroupCoordinator::on_commit(RequestId id, const Commit& request, const Cargo& covered,
                                 Port<Committer> client) {
  const std::optional<Problem> problem = commit(request);
  node_.send(Site::ack_reply, covered, client,
             [id, problem](Committer& committer) { committer.on_reply(id, problem); });
}

std::optional<Problem> GroupCoordinator::commit(const Commit& commit) {
  Member* member = find(commit.member);
  if (member == nullptr) return Problem::unknown_member_id;
  if (commit.generation != generation_) return Problem::illegal_generation;
  member->last_commit = node_.now();
  for (const auto& [partition, position] : commit.offsets) {
    offsets_[partition] = position;
    node_.record({.kind = Event::group_moved,
                  .detail = Move::committed,
                  .peer = member->node(),
                  .place = cluster_[partition].places.front(),
                  .value = position.offset});
  }
  return std::nullopt;
}

void GroupCoordinator::watch_offset_retention(NodeId last_member) {
  const scenario::KafkaClusterSettings& settings = cluster_.settings;
  offset_expiry_ = node_.timer(
      sim::next_tick({}, settings.offsets_retention_check_interval,
                     node_.now() + settings.offsets_retention),
      [this, last_member] {
        for (const auto& [partition, position] : std::exchange(offsets_, {})) {
          node_.record({.kind = Event::group_moved,
                        .detail = Move::expired,
                        .peer = last_member,
                        .place = cluster_[partition].places.front()});
        }
      },
      sim::EventKind::background);
}

}  // namespace acklab::messaging::kafka
