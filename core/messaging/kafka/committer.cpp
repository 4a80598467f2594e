#include "core/messaging/kafka/committer.hpp"

namespace acklab::messaging::kafka {

Committer::Committer(Node& node, Port<GroupCoordinator> coordinator,
                     const scenario::KafkaSettings& client, const Membership& membership)
    : node_(node), coordinator_(coordinator), client_(client), membership_(membership) {
  node.watch_links([this](NodeId, Link) {
    for (auto& [id, pending] : pending_) pending.resender.on_link_open();
  });
}

bool Committer::can_commit() const {
  return membership_.member && node_.link_to(coordinator_.node()) == Link::open;
}

std::optional<Position> Committer::committed(PartitionId partition) const {
  const auto found = committed_.find(partition);
  return found == committed_.end() ? std::nullopt : found->second;
}

void Committer::note_committed(PartitionId partition, std::optional<Position> position) {
  committed_[partition] = position;
}

void Committer::send(Offsets offsets, Cargo covered, Persistence persistence, Done done) {
  if (!membership_.member) {
    note_problem(node_, Problem::commit_failed, covered.first());
    done(Problem::commit_failed);
    return;
  }
  const RequestId id{requests_++};
  Pending& pending =
      pending_.try_emplace(id, node_, coordinator_.node(), client_.request_timeout).first->second;
  pending.commit = {membership_.member, membership_.generation, std::move(offsets)};
  pending.covered = std::move(covered);
  pending.done = std::move(done);
  if (persistence == Persistence::once) {
    transmit(id);
  } else {
    pending.resender.start(pending.covered.first(), [this, id] { transmit(id); });
  }
}

void Committer::transmit(RequestId id) {
  const Pending& pending = pending_.at(id);
  node_.send(
      Site::ack, pending.covered, coordinator_,
      [id, commit = pending.commit, covered = pending.covered, self = node_.port(*this)](
          GroupCoordinator& coordinator) { coordinator.on_commit(id, commit, covered, self); });
}

void Committer::on_reply(RequestId id, std::optional<Problem> problem) {
  auto entry = pending_.extract(id);
  if (entry.empty()) return;
  Pending& pending = entry.mapped();
  pending.resender.stop();
  // A cooperative member keeps working through a rebalance, so a commit can cross with its end.
  const bool has_crossed = problem == Problem::illegal_generation &&
                           client_.consumer.assignor == scenario::Assignor::cooperative_sticky &&
                           pending.commit.member == membership_.member &&
                           pending.commit.generation < membership_.generation;
  if (has_crossed) {
    send(std::move(pending.commit.offsets), std::move(pending.covered), Persistence::until_answered,
         std::move(pending.done));
    return;
  }
  if (problem) {
    note_problem(node_, *problem, pending.covered.first());
  } else {
    for (const auto& [partition, position] : pending.commit.offsets)
      committed_[partition] = position;
  }
  pending.done(problem);
}

}  // namespace acklab::messaging::kafka
