#include "core/messaging/kafka/consumer.hpp"

#include <algorithm>

#include "core/messaging/kafka/dead_letter_topic.hpp"
#include "core/messaging/kafka/transactional_producer.hpp"

namespace acklab::messaging::kafka {
namespace {

using Persistence = Committer::Persistence;

// A commit names the next offset to read, and so covers everything before it.
Offsets offsets_after(std::span<const Delivery> deliveries) {
  Offsets offsets;
  for (const Delivery& delivery : deliveries) {
    const Position next{delivery.receipt + 1, delivery.epoch};
    auto* const known =
        std::ranges::find(offsets, PartitionId{delivery.stream}, &Offsets::value_type::first);
    if (known == offsets.end()) {
      offsets.push_back({PartitionId{delivery.stream}, next});
    } else if (known->second.offset < next.offset) {
      known->second = next;
    }
  }
  return offsets;
}

}  // namespace

Consumer::Consumer(const Cluster& cluster, Setup setup, TransactionalProducer* transaction)
    : Subscription(std::move(setup)),
      cluster_(cluster),
      client_(settings().vendor.kafka),
      topic_(cluster.topic_named(settings().from)),
      coordinator_(cluster.groups[group().value]),
      transaction_(transaction),
      fetcher_(cluster, node(), client_, [this] { wake(); }),
      committer_(node(), coordinator_, client_, membership_) {
  if (settings().ack == scenario::AckMode::automatic) {
    auto_commit_ =
        std::make_unique<AutoCommit>(node(), client_, fetcher_, committer_, [this] { wake(); });
  }
  if (transaction_ != nullptr) transaction_->on_abort([this] { rewind_to_committed(); });
}

std::optional<Delivery> Consumer::poll() {
  if (batch().empty()) refill_batch();
  const std::optional<Delivery> delivery = take_from_batch();
  if (delivery && auto_commit_) auto_commit_->note_handed_over(*delivery);
  return delivery;
}

void Consumer::refill_batch() {
  poll_deadline_.cancel();
  if (is_winding_down() || !fetcher_.metadata().is_loaded()) return;
  keep_membership();
  if (auto_commit_) auto_commit_->before_poll(is_idle_);
  const bool is_java = client_.library == scenario::KafkaLibrary::java;
  fetcher_.take(is_java ? client_.consumer.max_poll_records : 1, batch());
  fetcher_.fetch_more();
  is_idle_ = batch().empty();
  if (!is_idle_) {
    poll_deadline_ = node().timer(node().now() + client_.consumer.max_poll_interval,
                                  [this] { leave(Cause::poll_interval); });
  } else if (auto_commit_) {
    auto_commit_->await_interval();
  }
}

void Consumer::keep_membership() {
  if (unapplied_) apply(*std::exchange(unapplied_, std::nullopt));
  if (is_joining_) return;
  if (needs_join_ || fetcher_.metadata().partition_count(topic_) > partitions_known_) join();
}

void Consumer::apply(const JoinResponse& assignment) {
  // What a cooperative member gives up is handed over in a second rebalance, which it starts.
  const bool gave_up_some = revoke_unless([&](PartitionId partition) {
    return std::ranges::any_of(assignment.partitions,
                               [&](const auto& entry) { return entry.first == partition; });
  });
  needs_join_ = needs_join_ || gave_up_some;
  for (const auto& [partition, committed] : assignment.partitions) {
    if (fetcher_.streams().contains(partition)) continue;
    fetcher_.assign(partition, committed, Cause::rebalanced);
    committer_.note_committed(partition, committed);
    node().record({.kind = Event::partition_assigned, .place = cluster_[partition].places.front()});
  }
}

bool Consumer::revoke_unless(const std::function<bool(PartitionId)>& is_kept) {
  std::vector<PartitionId> revoked;
  for (const auto& [partition, stream] : fetcher_.streams()) {
    if (!is_kept(partition)) revoked.push_back(partition);
  }
  if (!revoked.empty() && auto_commit_) auto_commit_->commit_now(Persistence::once);
  for (const PartitionId partition : revoked) {
    node().record({.kind = Event::partition_revoked, .place = cluster_[partition].places.front()});
    fetcher_.revoke(partition, Cause::rebalanced);
    if (auto_commit_) auto_commit_->forget(partition);
  }
  return !revoked.empty();
}

void Consumer::join() {
  const bool keeps_partitions =
      membership_.member && client_.consumer.assignor == scenario::Assignor::cooperative_sticky;
  partitions_known_ = fetcher_.metadata().partition_count(topic_);
  JoinRequest request{membership_.member, node().port(*this), &client_.consumer, partitions_known_};
  if (membership_.member) {
    for (const auto& [partition, stream] : fetcher_.streams()) {
      request.owned.push_back(cluster_[partition].number);
    }
  }
  revoke_unless([&](PartitionId) { return keeps_partitions; });
  needs_join_ = false;
  is_joining_ = true;
  node().send(Site::join, {}, coordinator_,
              [request](GroupCoordinator& coordinator) { coordinator.on_join(request); });
}

void Consumer::on_joined(const JoinResponse& response) {
  // It has left since it asked, and will be forgotten.
  if (!is_joining_) return;
  membership_ = {response.member, response.generation};
  is_joining_ = false;
  unapplied_ = response;
  wake();
}

void Consumer::on_rebalance(Generation generation) {
  if (is_joining_ || generation != membership_.generation) return;
  needs_join_ = true;
  wake();
}

void Consumer::on_evicted() {
  lose_membership();
  wake();
}

void Consumer::lose_membership() {
  membership_.member = {};
  unapplied_.reset();
  is_joining_ = false;
  needs_join_ = true;
}

void Consumer::leave(Cause cause) {
  node().send(Site::leave, {}, coordinator_,
              [self = node().port(*this), cause](GroupCoordinator& coordinator) {
                coordinator.on_leave(self, cause);
              });
  lose_membership();
}

void Consumer::close(const Done& done) {
  const auto finish = [this, done] {
    leave(Cause::left);
    done();
  };
  if (auto_commit_) {
    auto_commit_->commit_now(Persistence::until_answered, finish);
  } else {
    finish();
  }
}

void Consumer::ack(std::span<const Delivery> deliveries, Answer accepted) {
  if (auto_commit_) {
    for (const Delivery& delivery : deliveries) auto_commit_->note_processed(delivery);
    accepted(true);
  } else if (transaction_ != nullptr) {
    commit_in_transaction(deliveries, std::move(accepted));
  } else {
    committer_.send(
        offsets_after(deliveries), Cargo::of(deliveries), Persistence::until_answered,
        [this, as = membership_, accepted = std::move(accepted)](std::optional<Problem> problem) {
          if (problem) on_commit_refused(as);
          accepted(!problem);
        });
  }
}

void Consumer::commit_in_transaction(std::span<const Delivery> deliveries, Answer accepted) {
  // The output of anything from before an abort went with it, and that input is being read again.
  std::vector<Delivery> current;
  std::ranges::copy_if(deliveries, std::back_inserter(current),
                       [this](const Delivery& delivery) { return fetcher_.is_current(delivery); });
  const Offsets offsets = offsets_after(current);
  transaction_->commit_with_offsets(
      group(), {membership_.member, membership_.generation, offsets}, Cargo::of(deliveries),
      [this, offsets, as = membership_,
       accepted = std::move(accepted)](std::optional<Problem> problem) {
        if (problem == Problem::unknown_member_id || problem == Problem::illegal_generation) {
          on_commit_refused(as);
        }
        for (const auto& [partition, position] : offsets) {
          if (!problem) committer_.note_committed(partition, position);
        }
        accepted(!problem);
      });
}

void Consumer::on_commit_refused(const Membership& committed_as) {
  const bool is_old_news = is_joining_ || (membership_.member && membership_ != committed_as);
  if (is_old_news) return;
  discard_all(Cause::commit_refused);
  lose_membership();
}

void Consumer::rewind_to_committed() {
  discard(batch(), Cause::rewound);
  for (const auto& [partition, stream] : fetcher_.streams()) {
    const std::optional<Position> committed = committer_.committed(partition);
    fetcher_.assign(partition, committed ? committed : stream.last_reset, Cause::rewound);
  }
}

void Consumer::retry(const Delivery& delivery, Duration wait, Done done) {
  node().after(wait, [this, delivery, done = std::move(done)] {
    if (fetcher_.is_current(delivery)) {
      discard(batch(), Cause::rewound, [&](const Delivery& later) {
        return later.stream == delivery.stream && later.receipt >= delivery.receipt;
      });
      fetcher_.seek_back(delivery);
    }
    done();
  });
}

void Consumer::dead_letter(const Delivery& delivery, Answer needs_ack) {
  node().send(Site::dead_letter, delivery.message, cluster_.dead_letter_topics[group().value],
              [letter = Letter{delivery.message, delivery.copy}, self = node().port(*this),
               needs_ack = std::move(needs_ack)](DeadLetterTopic& topic) {
                topic.on_publish(letter, self, [needs_ack] { needs_ack(true); });
              });
}

void Consumer::discard_all(Cause cause) {
  discard(batch(), cause);
  fetcher_.discard_fetched(cause);
}

}  // namespace acklab::messaging::kafka
