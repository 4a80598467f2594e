#include <set>
#include <utility>

#include "core/analysis/record_names.hpp"
#include "core/analysis/timeline/timeline.hpp"

namespace acklab::analysis {
namespace {

using messaging::Event;
using messaging::Outcome;
using messaging::StateShape;
using scenario::GroupId;
using sim::EngineEvent;
using sim::NodeId;
using sim::PlaceId;
using sim::Record;
using sim::RecordId;

// The members of one population that are alive, by the number that records call them.
class Alive {
 public:
  void add(std::uint32_t number, std::size_t index) { indices_.emplace(number, index); }

  // The one that has been there longest, if several have that number.
  std::optional<std::size_t> find(std::uint32_t number) const {
    const auto found = indices_.lower_bound(number);
    if (found == indices_.end() || found->first != number) return std::nullopt;
    return found->second;
  }

  std::optional<std::size_t> end(std::uint32_t number, Lifetimes& lifetimes, RecordId record) {
    const std::optional<std::size_t> index = find(number);
    if (index) {
      lifetimes.end_one(*index, record);
      indices_.erase(indices_.lower_bound(number));
    }
    return index;
  }

  void end_all(Lifetimes& lifetimes, RecordId record) {
    for (const auto& [number, index] : indices_) lifetimes.end_one(index, record);
    indices_.clear();
  }

 private:
  std::multimap<std::uint32_t, std::size_t> indices_;
};

std::uint32_t link_number(const Record& record) {
  const auto [low, high] = std::minmax(record.node.value, record.peer.value);
  return (std::uint32_t{low} << 16U) | high;
}

class Folder {
 public:
  explicit Folder(const Run& run)
      : run_(run),
        topology_(run.topology),
        copies_(topology_.places.size()),
        handling_(topology_.cast.roster.nodes.size()),
        buffered_(handling_.size()),
        unsettled_(handling_.size()),
        assigned_(handling_.size()),
        has_lived_(handling_.size()),
        rows_(topology_.groups.size()),
        next_anomaly_(rows_.size()),
        last_place_(topology_.messages.size() + 1) {
    set_the_scene();
  }

  Timeline fold() && {
    for (const Record& record : run_.trace) {
      if (record.kind.number() < sim::first_lab_event) {
        take_engine_event(record);
      } else if (is_of_data_lab(record)) {
        beat();
      } else {
        take_lab_event(record);
      }
      for (std::size_t group = 0; group < rows_.size(); ++group) take_anomalies(group);
      ++now_.value;
    }
    finish();
    return std::move(out_);
  }

 private:
  void set_the_scene() {
    out_.trace = run_.trace;
    out_.tempo = tempo_of(run_.report.lab);
    out_.nodes.resize(handling_.size());
    out_.remarks.resize(topology_.cast.roster.actors.size());
    for (const messaging::Place& place : topology_.places) {
      PlaceTimeline& timeline = out_.places.emplace_back();
      timeline.exists = History(!place.added_later);
      timeline.leader = History(place.first_replica);
    }
    for (std::size_t index = 0; index < topology_.groups.size(); ++index) {
      Tally opening;
      if (topology_.groups[index].shape == StateShape::balance) {
        opening.total = topology_.opening_balance * topology_.messages.key_count();
      }
      out_.groups.emplace_back().tally = History(opening);
      for (const Anomaly& anomaly : run_.report.groups[index].anomalies) {
        if (anomaly.kind == AnomalyKind::stored_twice) repeats_.insert(out_[anomaly.record].item);
      }
    }
  }

  void finish() {
    for (std::size_t index = 0; index < out_.groups.size(); ++index) {
      GroupTimeline& group = out_.groups[index];
      Tally last = group.tally.latest();
      last.undercharged = run_.report.groups[index].undercharged;
      group.tally.set(out_.end(), last);
      group.rows.seal();
      group.misses.seal();
      out_.trends.push_back(trends_of(run_, GroupId::at(index)));
    }
    for (PlaceTimeline& place : out_.places) place.copies.seal();
    for (NodeTimeline& node : out_.nodes) {
      node.handling.seal();
      node.buffered.seal();
      node.unsettled.seal();
      node.assigned.seal();
    }
    out_.flights.seal();
    out_.cuts.seal();

    // Whether a packet is watched is known only once it has landed.
    for (std::size_t index = 0; index < out_.flights.size(); ++index) {
      const Flight& flight = out_.flights[index];
      if (!is_watched(flight)) continue;
      out_.wires[{flight.from, flight.to}].push_back(index);
      out_.beats.push_back(flight.sent);
      if (flight.ends != sim::never) out_.beats.push_back(flight.ends);
    }
    std::ranges::sort(out_.beats);
    out_.beats.erase(std::ranges::unique(out_.beats).begin(), out_.beats.end());
  }

  void beat() {
    const sim::Instant time = out_[now_].time;
    if (out_.beats.empty() || out_.beats.back() != time) out_.beats.push_back(time);
  }

  void remark(NodeId node) {
    if (node) out_.remarks[topology_.cast.roster[node].actor.value].push_back(now_);
  }

  GroupId group_of(const Record& record) const {
    const GroupId group = topology_.group_of(record.node);
    return group ? group : topology_.group_of(record.peer);
  }

  void take_engine_event(const Record& record) {
    switch (record.kind.as<EngineEvent>()) {
      case EngineEvent::packet_sent:
        take_departure(record);
        return;
      case EngineEvent::packet_arrived:
      case EngineEvent::packet_lost:
        take_landing(record);
        return;
      case EngineEvent::node_crashed:
        change_life(record.node, Life::down);
        break;
      case EngineEvent::node_stopped:
        change_life(record.node, record.time == sim::Instant{} ? Life::not_started : Life::stopped);
        break;
      case EngineEvent::node_started:
        if (!has_lived_[record.node.value]) {
          out_.nodes[record.node.value].life = History(Life::not_started);
        }
        [[fallthrough]];
      case EngineEvent::node_resumed:
        change_life(record.node, Life::up);
        break;
      case EngineEvent::node_paused:
        change_life(record.node, Life::paused);
        break;
      case EngineEvent::link_cut:
        cuts_.add(link_number(record), out_.cuts.add(now_, {record.node, record.peer}));
        break;
      case EngineEvent::link_healed:
        cuts_.end(link_number(record), out_.cuts, now_);
        break;
      case EngineEvent::run_started:
      case EngineEvent::fault_struck:
        break;
    }
    beat();
  }

  void change_life(NodeId id, Life life) {
    NodeTimeline& node = out_.nodes[id.value];
    node.life.set(now_, life);
    node.back_at.set(now_, out_[now_].time + sim::Duration{out_[now_].value});
    has_lived_[id.value] = true;
    if (life == Life::up || life == Life::paused) return;
    handling_[id.value].end_all(node.handling, now_);
    buffered_[id.value].end_all(node.buffered, now_);
    unsettled_[id.value].end_all(node.unsettled, now_);
    assigned_[id.value].end_all(node.assigned, now_);
  }

  void take_departure(const Record& record) {
    const auto site = record.detail.as<sim::Site>();
    const auto attempt = static_cast<sim::Attempt>(record.value);
    if (site == sim::Site::publish && attempt > 1) remark(record.node);
    if (const auto batch = flights_.find(record.item)) {
      ++out_.flights[*batch].messages;
    } else if (record.subject || sim::info_of(site).noun == sim::Noun::none) {
      const Flight flight{.site = site,
                          .from = record.node,
                          .to = record.peer,
                          .message = record.subject,
                          .messages = record.subject ? 1U : 0U,
                          .attempt = attempt,
                          .place = record.subject ? last_place_[record.subject.value] : PlaceId{},
                          .sent = record.time};
      flights_.add(record.item, out_.flights.add(now_, flight));
    }
  }

  void take_landing(const Record& record) {
    const auto index = flights_.end(record.item, out_.flights, now_);
    if (!index) return;
    Flight& flight = out_.flights[*index];
    flight.ends = record.time;
    if (record.kind == EngineEvent::packet_lost) {
      flight.lost = true;
      flight.lost_to = record.reason;
      out_.lost_flights.push_back(*index);
    }
  }

  void take_lab_event(const Record& record) {
    switch (record.kind.as<Event>()) {
      case Event::publish_settled:
        unsettled_[record.node.value].end(record.subject.value,
                                          out_.nodes[record.node.value].unsettled, now_);
        if (record.detail != messaging::Settlement::given_up) return;
        [[fallthrough]];
      case Event::problem:
      case Event::copy_absorbed:
      case Event::reply_replayed:
      case Event::alarm_raised:
      case Event::stop_requested:
        remark(record.node);
        break;
      case Event::member_removed:
        remark(record.peer);
        break;
      case Event::received:
      case Event::discarded:
      case Event::handler_started:
      case Event::handler_ended:
        take_consumer_event(record);
        break;
      case Event::effect:
        take_effect(record);
        break;
      case Event::message_taken_up:
      case Event::resent:
        take_up(record);
        break;
      case Event::script_called:
      case Event::script_failed:
      case Event::order_committed:
      case Event::rebalance_completed:
      case Event::redrive_started:
        break;
      default:
        if (!record.place) return;
        take_copy_event(record);
        take_partition_event(record);
    }
    beat();
  }

  // A producer with an outbox leaves publishing to its relay.
  void take_up(const Record& record) {
    const scenario::Part& part = topology_.cast.part_of(record.node);
    Alive& unsettled = unsettled_[record.node.value];
    if (unsettled.find(record.subject.value) ||
        (part.role == scenario::Role::producer &&
         topology_.cast.actor_of(scenario::Role::relay, part.owner))) {
      return;
    }
    unsettled.add(record.subject.value,
                  out_.nodes[record.node.value].unsettled.add(now_, record.subject));
  }

  void take_copy_event(const Record& record) {
    Population<StoredCopy>& copies = out_.places[record.place.value].copies;
    Alive& alive = copies_[record.place.value];
    const std::optional<std::size_t> index = alive.find(record.item);
    switch (record.kind.as<Event>()) {
      case Event::copy_stored:
        last_place_[record.subject.value] = record.place;
        [[fallthrough]];
      case Event::copy_replicated:
      case Event::copy_moved_in:
        alive.add(record.item,
                  copies.add(now_, {record.subject, record.value, repeats_.contains(record.item)}));
        break;
      case Event::marker_stored:
        copies.add(now_, {.position = record.value});
        break;
      case Event::copy_checked_out:
        if (index) check_out(copies[*index], record);
        break;
      case Event::copy_returned:
        if (index) check_in(copies[*index]);
        break;
      case Event::copy_removed:
        if (index) check_in(copies[*index]);
        alive.end(record.item, copies, now_);
        break;
      case Event::copy_aborted:
        if (index) copies[*index].aborted = now_;
        break;
      case Event::dedup_row_stored:
        alive.add(record.subject.value, copies.add(now_, {.message = record.subject}));
        break;
      case Event::dedup_row_removed:
        alive.end(record.subject.value, copies, now_);
        break;
      default:
        break;
    }
  }

  void check_out(StoredCopy& copy, const Record& record) const {
    check_in(copy);
    const auto deadline = record.value > 0 ? record.time + sim::Duration{record.value} : sim::never;
    copy.checkouts.push_back({now_, {}, record.peer, deadline});
  }

  void check_in(StoredCopy& copy) const {
    if (!copy.checkouts.empty() && !copy.checkouts.back().until) copy.checkouts.back().until = now_;
  }

  void take_partition_event(const Record& record) {
    const PlaceId first = topology_[record.place].first_replica;
    if (!first) return;
    PlaceTimeline& partition = out_.places[first.value];
    switch (record.kind.as<Event>()) {
      case Event::watermark_advanced:
        out_.places[record.place.value].high_watermark.set(now_, record.value);
        break;
      case Event::leader_elected:
        partition.leader.set(now_, record.place);
        break;
      case Event::partition_offline:
        partition.leader.set(now_, {});
        break;
      case Event::partition_added:
        for (std::size_t place = 0; place < out_.places.size(); ++place) {
          if (topology_.places[place].first_replica != first) continue;
          out_.places[place].exists.set(now_, true);
        }
        break;
      case Event::partition_assigned:
        assigned_[record.node.value].add(first.value,
                                         out_.nodes[record.node.value].assigned.add(now_, first));
        break;
      case Event::partition_revoked:
        assigned_[record.node.value].end(first.value, out_.nodes[record.node.value].assigned, now_);
        break;
      case Event::isr_changed:
        partition.in_sync.set(now_, record.value);
        break;
      case Event::group_moved:
        // A reset moves only where a member reads from; nothing is committed by it.
        if (record.detail == messaging::Move::reset) break;
        partition.committed[group_of(record)].set(now_, record.detail == messaging::Move::committed
                                                            ? std::optional(record.value)
                                                            : std::nullopt);
        break;
      default:
        break;
    }
  }

  void take_consumer_event(const Record& record) {
    NodeTimeline& node = out_.nodes[record.node.value];
    Alive& buffered = buffered_[record.node.value];
    Alive& handling = handling_[record.node.value];
    if (record.kind == Event::received) {
      buffered.add(record.item, node.buffered.add(now_, record.subject));
    } else if (record.kind == Event::handler_ended) {
      handling.end(record.item, node.handling, now_);
      take_outcome(record);
    } else {
      buffered.end(record.item, node.buffered, now_);
      if (record.kind == Event::discarded) return;
      handling.add(record.item, node.handling.add(now_, record.subject));
    }
  }

  void take_outcome(const Record& record) {
    Population<Miss>& misses = out_.groups[group_of(record).value].misses;
    if (record.detail == Outcome::skipped) misses.add(now_, {record.subject, MissKind::skipped});
    if (record.detail == Outcome::refused) misses.add(now_, {record.subject, MissKind::refused});
    if (record.detail == Outcome::failed) remark(record.node);
  }

  void take_effect(const Record& record) {
    const GroupId id = group_of(record);
    GroupTimeline& group = out_.groups[id.value];
    const StateShape shape = topology_[id].shape;
    Tally tally = group.tally.latest();
    tally.total += record.value;
    const std::size_t row = group.rows.add(now_, {record.subject, record.value});
    if (shape != StateShape::ledger) {
      const std::uint32_t key = topology_.messages.key(record.subject).value;
      if (const auto replaced = rows_[id.value].end(key, group.rows, now_)) {
        tally.total -= group.rows[*replaced].amount;
      } else if (shape == StateShape::balance) {
        tally.total -= topology_.opening_balance;
      }
      rows_[id.value].add(key, row);
    }
    group.tally.set(now_, tally);
  }

  // The checkers alone decide what is an anomaly; this only counts them as their records pass.
  void take_anomalies(std::size_t group) {
    const std::vector<Anomaly>& anomalies = run_.report.groups[group].anomalies;
    std::size_t& next = next_anomaly_[group];
    for (; next < anomalies.size() && anomalies[next].record <= now_; ++next) {
      take_anomaly(anomalies[next], out_.groups[group]);
    }
  }

  void take_anomaly(const Anomaly& anomaly, GroupTimeline& group) {
    Tally tally = group.tally.latest();
    // By size, as the report counts it.
    const Money amount = std::abs(topology_.messages.amount(anomaly.message));
    switch (anomaly.kind) {
      case AnomalyKind::stored_twice:
        ++tally.stored_twice;
        break;
      case AnomalyKind::redelivery:
        ++tally.redeliveries;
        remark(out_[now_].node);
        break;
      case AnomalyKind::duplicate:
        ++tally.duplicates;
        tally.overcharged += amount;
        break;
      case AnomalyKind::order_break:
        ++tally.order_breaks;
        break;
      case AnomalyKind::lost:
        ++tally.lost;
        tally.undercharged += amount;
        group.misses.add(now_, {anomaly.message, MissKind::lost});
        break;
      case AnomalyKind::dead_lettered:
      case AnomalyKind::phantom:
      case AnomalyKind::failed:
        break;
    }
    const std::size_t rows = group.rows.size();
    if (rows > 0 && group.rows.began(rows - 1) == now_ && anomaly.kind != AnomalyKind::lost) {
      group.rows[rows - 1].anomaly = anomaly.kind;
    }
    group.tally.set(now_, tally);
    beat();
  }

  const Run& run_;
  const messaging::Topology& topology_;
  Timeline out_;
  RecordId now_{0};

  Alive flights_;
  Alive cuts_;
  std::vector<Alive> copies_;    // by place
  std::vector<Alive> handling_;  // by node
  std::vector<Alive> buffered_;
  std::vector<Alive> unsettled_;
  std::vector<Alive> assigned_;
  std::vector<bool> has_lived_;
  std::vector<Alive> rows_;  // by group, and then by key
  std::vector<std::size_t> next_anomaly_;
  std::vector<PlaceId> last_place_;  // by message
  std::set<std::uint32_t> repeats_;  // copies
};

}  // namespace

Timeline fold_trace(const Run& run) {
  return Folder(run).fold();
}

}  // namespace acklab::analysis
