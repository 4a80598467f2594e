#include "core/analysis/search/moves.hpp"

#include <algorithm>
#include <tuple>

#include "core/scenario/fault_text.hpp"

namespace acklab::analysis {
namespace {

using scenario::Role;
using sim::ReachedPoint;
using sim::Site;
using sim::Verb;

// The other verbs strike a packet or a node, whichever of its messages they name.
bool strikes_one_message(Verb verb) {
  return verb == Verb::fail || verb == Verb::duplicate;
}

// A batch suffers at most one fault as a whole, and then each of its messages at most one more.
std::size_t first_open_position(const Move* last, Verb verb) {
  if (last == nullptr) return 0;
  const bool shares_point =
      last->verb == Verb::cut || (strikes_one_message(verb) && !strikes_one_message(last->verb));
  return last->position + (shares_point ? 0 : 1);
}

bool has_rival_clients(const scenario::Scenario& scenario) {
  if (scenario.lab != scenario::Lab::messaging) return scenario.lake.writer.batches > 0;
  return scenario.producers.size() > 1 || scenario.consumers.size() > 1 ||
         scenario::any_instance(scenario, scenario::GroupId{0}, [](const auto& own) {
           return own.handler == scenario::HandlerKind::forward;
         });
}

bool can_suffer(const scenario::Scenario& scenario, Verb verb) {
  if (verb == Verb::fail) return scenario.lab == scenario::Lab::messaging;
  if (verb == Verb::duplicate) {
    return scenario.broker == scenario::BrokerKind::sqs &&
           !std::ranges::all_of(scenario.consumers,
                                [](const auto& consumer) { return consumer.vendor.sqs.fifo; });
  }
  return verb != Verb::cut || (scenario.broker == scenario::BrokerKind::kafka &&
                               scenario.vendor.kafka.cluster.replication_factor > 1);
}

Outage lateness_at(Site site) {
  switch (site) {
    case Site::publish:
    case Site::publish_ack:
      return Outage::late_publish;
    case Site::fetch:
      return Outage::late_fetch;
    case Site::deliver:
      return Outage::late_delivery;
    case Site::ack:
    case Site::ack_reply:
      return Outage::late_ack;
    case Site::call:
    case Site::call_reply:
      return Outage::late_call;
    default:
      return Outage::late_replication;
  }
}

}  // namespace

Moves::Moves(const scenario::Scenario& scenario)
    : scenario_(&scenario),
      cast_(scenario::cast_of(scenario)),
      lengths_(scenario),
      has_rival_clients_(has_rival_clients(scenario)) {
  for (const Verb verb : scenario.search.kinds) {
    if (!can_suffer(scenario, verb)) continue;
    kinds_.push_back(verb);
    if (verb == Verb::cut) replicas_ = cast_.nodes_of(Role::broker);
  }
}

std::vector<Move> Moves::after(const Move* last, std::span<const ReachedPoint> points,
                               Batches batches) const {
  std::vector<Move> moves;
  for (std::size_t position = last == nullptr ? 0 : last->position; position < points.size();
       ++position) {
    const ReachedPoint& reached = points[position];
    const bool is_covered = reached.rides_along && batches == Batches::once;
    for (const Verb verb : kinds_) {
      if (!scenario::can_strike(verb, reached.point.site) ||
          position < first_open_position(last, verb) ||
          (is_covered && !strikes_one_message(verb)) ||
          (verb == Verb::duplicate && !is_standard_queue(reached.node))) {
        continue;
      }
      add_at(moves, {.time = reached.time,
                     .position = static_cast<std::uint32_t>(position),
                     .subject = reached.point.subject,
                     .attempt = reached.point.attempt,
                     .node = reached.node,
                     .verb = verb,
                     .site = reached.point.site});
    }
  }
  if (!replicas_.empty()) add_cuts(moves, last, points);
  // A job that dies halfway is the plainest story, so it is the one to find if there is one.
  if (scenario_->lab != scenario::Lab::messaging)
    std::ranges::stable_partition(moves, [](const Move& move) { return move.verb == Verb::crash; });
  return moves;
}

void Moves::add_at(std::vector<Move>& moves, Move move) const {
  if (scenario::info_of(move.verb).duration_key.empty()) {
    moves.push_back(move);
    return;
  }
  for (const sim::Duration length : lengths_.of(outage_of(move))) {
    move.duration = length;
    moves.push_back(move);
  }
}

// A cut strikes by the clock, after all else at its instant, and stops only what is sent later. So
// it is tried after each packet that leads to more traffic between the replicas.
void Moves::add_cuts(std::vector<Move>& moves, const Move* last,
                     std::span<const ReachedPoint> points) const {
  std::optional<sim::Instant> previous;
  for (const ReachedPoint& reached : points) {
    const Site site = reached.point.site;
    if ((site != Site::publish && site != Site::replicate && site != Site::replica_fetch) ||
        (last != nullptr && reached.time < last->time) || previous == reached.time) {
      continue;
    }
    previous = reached.time;
    const auto next = std::ranges::upper_bound(points, reached.time, {}, &ReachedPoint::time);
    const bool follows_cut =
        last != nullptr && last->verb == Verb::cut && last->time == reached.time;
    for (const sim::NodeId one : replicas_) {
      for (const sim::NodeId other : replicas_) {
        if (other <= one ||
            (follows_cut && std::tie(one, other) <= std::tie(last->node, last->other_end))) {
          continue;
        }
        add_at(moves, {.time = reached.time,
                       .position = static_cast<std::uint32_t>(next - points.begin()),
                       .node = one,
                       .other_end = other,
                       .verb = Verb::cut});
      }
    }
  }
}

Outage Moves::outage_of(const Move& move) const {
  if (move.verb == Verb::cut) return Outage::cut;
  if (move.verb == Verb::duplicate) return Outage::extra_copy;
  if (move.verb == Verb::delay) return lateness_at(move.site);
  const bool is_crash = move.verb == Verb::crash;
  switch (cast_.part_of(move.node).role) {
    case Role::broker:
      return is_crash ? Outage::broker_crash : Outage::broker_pause;
    case Role::consumer:
      return is_crash ? Outage::consumer_crash : Outage::consumer_pause;
    default:
      return is_crash ? Outage::producer_crash : Outage::producer_pause;
  }
}

bool Moves::is_standard_queue(sim::NodeId consumer) const {
  return !scenario_->consumers[cast_.part_of(consumer).owner].vendor.sqs.fifo;
}

// The widest name that still means this point alone, which is the likeliest to suit other lanes.
std::string Moves::target_of(const Move& move) const {
  const sim::NodeSpec& node = cast_.roster[move.node];
  const std::string& actor = cast_.roster[node.actor].name;
  const sim::SiteKind kind = sim::info_of(move.site).kind;
  if (kind == sim::SiteKind::bare_packet || move.site == Site::replicate) {
    const bool is_alone =
        std::ranges::count(cast_.roster.nodes, node.actor, &sim::NodeSpec::actor) == 1;
    return is_alone ? actor : node.name;
  }
  return kind == sim::SiteKind::step || has_rival_clients_ ? actor : std::string();
}

sim::Fault Moves::fault_of(const Move& move) const {
  if (move.verb == Verb::cut) {
    return {.verb = Verb::cut,
            .target = cast_.roster[move.node].name,
            .other_end = cast_.roster[move.other_end].name,
            .at = move.time,
            .duration = move.duration};
  }
  return {.verb = move.verb,
          .site = move.site,
          .target = target_of(move),
          .subject = move.subject,
          .attempts = {move.attempt},
          .duration = move.duration};
}

}  // namespace acklab::analysis
