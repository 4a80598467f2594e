#include "core/messaging/kafka/leader.hpp"

#include <algorithm>

#include "core/messaging/kafka/controller.hpp"
#include "core/messaging/kafka/server.hpp"

namespace acklab::messaging::kafka {

Leader::Leader(const Cluster& cluster, Node& node, BrokerId self, Replica& replica,
               const Metadata& metadata)
    : cluster_(cluster),
      node_(node),
      replica_(replica),
      self_(self),
      epoch_(metadata[replica.partition].epoch),
      epoch_start_(replica.log.end()) {
  for (const BrokerId broker : cluster[replica.partition].replicas) {
    if (broker != self) followers_.push_back({.id = broker, .behind_since = node.now()});
  }
  on_metadata(metadata);
}

void Leader::on_metadata(const Metadata& metadata) {
  in_sync_ = metadata[replica_.partition].in_sync;
  has_enough_replicas_ = in_sync_.size() >= cluster_.min_in_sync();
  fenced_ = metadata.fenced;
  for (Follower& follower : followers_) {
    // What it had when it was last heard from is no reason to let it back in.
    if (fenced_.has(follower.id) && !follower.waiting) follower.end.reset();
  }
}

void Leader::on_isr_answer() {
  awaits_controller_ = false;
  joining_ = {};
}

void Leader::on_fetch(const ReplicaFetch& fetch) {
  Follower& follower = *std::ranges::find(followers_, fetch.follower, &Follower::id);
  const Log& log = replica_.log;
  follower.waiting.reset();
  if (const std::optional<Offset> divergence = log.divergence(fetch.position)) {
    answer(follower, fetch, *divergence, *divergence);
    return;
  }
  follower.waiting = fetch;
  follower.end = fetch.position.offset;
  if (fetch.position.offset >= log.end()) {
    follower.behind_since = sim::never;
  } else if (fetch.position.offset >= follower.sent_until && follower.sent_until > 0) {
    follower.behind_since = follower.sent_at;
  }
}

void Leader::review() {
  for (Follower& follower : followers_) {
    if (follower.end != replica_.log.end()) {
      follower.behind_since = std::min(follower.behind_since, node_.now());
    }
  }
  advance_high_watermark();
  if (!followers_.empty()) propose_changes();
}

void Leader::advance_high_watermark() {
  if (!has_enough_replicas()) return;
  Offset least = replica_.log.end();
  for (const Follower& follower : followers_) {
    if (in_sync_.has(follower.id) || follower.id == joining_) {
      least = std::min(least, follower.end.value_or(0));
    }
  }
  if (least <= replica_.high_watermark) return;
  replica_.high_watermark = least;
  if (!followers_.empty()) {
    node_.record({.kind = Event::watermark_advanced, .place = replica_.place, .value = least});
  }
}

// The leader looks for laggards every half of the limit.
Instant Leader::removal_time(const Follower& follower) const {
  const Duration limit = cluster_.settings.replica_lag_time_max;
  return sim::next_tick({}, limit / 2, follower.behind_since + limit + Duration{1});
}

void Leader::propose_changes() {
  Instant next_check = sim::never;
  for (const Follower& follower : followers_) {
    if (awaits_controller_) break;
    const bool is_laggard = removal_time(follower) <= node_.now();
    if (!in_sync_.has(follower.id)) {
      const bool has_caught_up = follower.end >= std::max(replica_.high_watermark, epoch_start_);
      if (has_caught_up && !is_laggard && !fenced_.has(follower.id)) propose(follower.id, true);
    } else if (is_laggard) {
      propose(follower.id, false);
    } else {
      next_check = std::min(next_check, removal_time(follower));
    }
  }
  lag_check_ = node_.timer(next_check, [this] { review(); });
}

void Leader::propose(BrokerId follower, bool is_joining) {
  awaits_controller_ = true;
  if (is_joining) joining_ = follower;
  node_.send(
      Site::metadata, {}, cluster_.controller,
      [change = Controller::IsrChange{replica_.partition, self_, epoch_, follower, is_joining}](
          Controller& controller) { controller.on_isr_change(change); });
}

void Leader::answer_followers() {
  const Log& log = replica_.log;
  for (Follower& follower : followers_) {
    if (!follower.waiting) continue;
    const ReplicaFetch fetch = *follower.waiting;
    if (fetch.position.offset < log.end() || fetch.high_watermark < replica_.high_watermark) {
      answer(follower, fetch, std::max(fetch.position.offset, log.start()), log.end());
    }
  }
}

void Leader::answer(Follower& follower, const ReplicaFetch& fetch, Offset first, Offset end) {
  follower.waiting.reset();
  follower.sent_until = replica_.log.end();
  follower.sent_at = node_.now();
  ReplicaData data{fetch.id, fetch.partition, first, {}, replica_.high_watermark};
  for (Offset offset = first; offset < end; ++offset) {
    data.entries.push_back(replica_.log.at(offset));
  }
  const Cargo cargo = Cargo::of(data.entries);
  const sim::Sent sent =
      node_.send(Site::replicate, cargo, fetch.reply_to,
                 [data = std::move(data)](Server& server) { server.on_replica_data(data); });
  if (sent.arrival > node_.now() + replica_timeout) {
    node_.remind(fetch.reply_to, node_.now() + replica_timeout,
                 [partition = fetch.partition, id = fetch.id](Server& server) {
                   server.on_replica_timeout(partition, id);
                 });
  }
}

}  // namespace acklab::messaging::kafka
