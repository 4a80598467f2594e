#include "core/analysis/sequence/sequence.hpp"

#include <algorithm>
#include <utility>

#include "core/analysis/record_names.hpp"
#include "core/analysis/sequence/data_items.hpp"
#include "core/messaging/events.hpp"

namespace acklab::analysis::sequence {
namespace {

using messaging::Cause;
using messaging::Event;
using messaging::Outcome;
using messaging::Problem;
using scenario::GroupId;
using sim::EngineEvent;
using sim::NodeId;
using sim::Record;
using sim::RecordId;
using sim::Site;

using ItemId = sim::Id<struct ItemTag, std::uint32_t>;

constexpr std::uint32_t most_messages_unsorted = 4;

Topic topic_of(const Record& departure) {
  switch (departure.detail.as<Site>()) {
    case Site::publish:
      return Topic::publishes;
    case Site::publish_ack:
      return Topic::publish_acks;
    case Site::deliver:
    case Site::extra_copy:
      return Topic::deliveries;
    case Site::ack:
    case Site::nack:
    case Site::dead_letter:
      return Topic::acks;
    case Site::call:
    case Site::call_reply:
    case Site::start:
    case Site::done:
    case Site::failure:
    case Site::commit:
    case Site::commit_reply:
      return Topic::calls;
    case Site::replicate:
      return departure.subject ? Topic::replication : Topic::housekeeping;
    default:
      return Topic::housekeeping;
  }
}

bool is_repeat(const Record& departure) {
  const auto site = departure.detail.as<Site>();
  return site == Site::extra_copy ||
         (departure.value > 1 &&
          (site == Site::publish || site == Site::deliver || site == Site::call));
}

bool is_timeout(Problem problem) {
  return problem <= Problem::call_timeout || problem == Problem::request_timed_out;
}

// As opposed to a copy that goes because its work is done.
bool is_untimely(Cause cause) {
  return cause != Cause::acked && cause != Cause::auto_acked && cause != Cause::relayed &&
         cause != Cause::redriven;
}

Mark mark_of(AnomalyKind kind) {
  switch (kind) {
    case AnomalyKind::stored_twice:
    case AnomalyKind::redelivery:
      return Mark::repeated;
    case AnomalyKind::duplicate:
      return Mark::duplicate;
    case AnomalyKind::order_break:
      return Mark::late;
    case AnomalyKind::lost:
      return Mark::lost;
    default:
      return Mark::error;
  }
}

class Builder {
 public:
  Builder(const scenario::Scenario& scenario, const Run& run)
      : run_(run),
        out_{.scenario = &scenario, .run = &run, .lifelines = lifelines_of(scenario, run)},
        outages_(out_.lifelines.of_node.size()) {}

  Sequence build() && {
    const std::vector<std::pair<Anomaly, GroupId>> anomalies = merged_anomalies();
    auto next = anomalies.begin();
    for (const Record& record : run_.trace) {
      if (record.kind.number() < sim::first_lab_event) {
        take_engine_event(record);
      } else if (is_of_data_lab(record)) {
        if (const std::optional<Item> item = data_item_of(out_, now_)) add(*item, record.subject);
      } else {
        take_lab_event(record);
      }
      for (; next != anomalies.end() && next->first.record <= now_; ++next) {
        take_anomaly(next->first, next->second);
      }
      ++now_.value;
    }
    for (Item& item : out_.items) finish(item);
    out_.items.shrink_to_fit();
    return std::move(out_);
  }

 private:
  std::vector<std::pair<Anomaly, GroupId>> merged_anomalies() const {
    std::vector<std::pair<Anomaly, GroupId>> all;
    for (std::size_t group = 0; group < run_.report.groups.size(); ++group) {
      for (const Anomaly& anomaly : run_.report.groups[group].anomalies) {
        all.emplace_back(anomaly, GroupId::at(group));
      }
    }
    std::ranges::stable_sort(all, {}, [](const auto& entry) { return entry.first.record; });
    return all;
  }

  LifelineId line_of(NodeId node) const {
    return node ? out_.lifelines.of_node[node.value] : LifelineId{};
  }
  LifelineId database_of(NodeId node) const {
    return node ? out_.lifelines.database_of_node[node.value] : LifelineId{};
  }

  ItemId add(Item item, MessageId message) {
    item.record = now_;
    item.first_message = static_cast<std::uint32_t>(out_.message_pool.size());
    out_.items.push_back(item);
    add_to_last(message);
    return ItemId::at(out_.items.size() - 1);
  }

  void add_to_last(MessageId message) {
    if (!message) return;
    out_.message_pool.push_back(message);
    ++out_.items.back().message_count;
  }

  // The same remark about several messages at one instant is one note.
  void add_note(Item note, MessageId message) {
    if (!note.from) return;
    note.to = note.from;
    note.form = Form::note;
    if (out_.items.empty() || !says_the_same(out_.items.back(), note)) {
      add(note, message);
    } else if (out_.items.back().message_count == 0 || out_.message_pool.back() != message) {
      add_to_last(message);
    }
  }

  bool says_the_same(const Item& last, const Item& note) const {
    const Record& before = out_[last.record];
    const Record& record = out_[now_];
    return last.form == Form::note && last.from == note.from && last.anomaly == note.anomaly &&
           before.time == record.time && before.kind == record.kind &&
           before.detail == record.detail && before.peer == record.peer &&
           (record.kind != Event::isr_changed || before.value == record.value);
  }

  void note(NodeId node, Topic topic, Mark mark = Mark::none) {
    add_note({.from = line_of(node), .topic = topic, .mark = mark}, out_[now_].subject);
  }

  void take_engine_event(const Record& record) {
    switch (record.kind.as<EngineEvent>()) {
      case EngineEvent::packet_sent:
        return take_departure(record);
      case EngineEvent::packet_arrived:
      case EngineEvent::packet_lost:
        return take_landing(record);
      case EngineEvent::node_crashed:
        return take_life(record, Topic::faults, Mark::crash);
      case EngineEvent::node_paused:
        return take_life(record, Topic::faults, Mark::freeze);
      case EngineEvent::node_stopped:
        return take_life(record,
                         record.time == sim::Instant{} ? Topic::housekeeping : Topic::faults);
      case EngineEvent::node_started:
      case EngineEvent::node_resumed:
        return take_life(record, Topic::faults);
      case EngineEvent::link_cut:
        return take_link(record, Mark::dropped);
      case EngineEvent::link_healed:
        return take_link(record, Mark::none);
      default:
        return;
    }
  }

  void take_departure(const Record& record) {
    if (record.item < packets_.size()) {
      if (!packets_[record.item]) return;
      add_to_last(record.subject);
      if (!is_repeat(record)) out_.items.back().mark = Mark::none;
      return;
    }
    packets_.resize(record.item + 1);
    if (line_of(record.node) == line_of(record.peer)) return;
    Item packet{.from = line_of(record.node),
                .to = line_of(record.peer),
                .form = Form::packet,
                .topic = topic_of(record),
                .mark = is_repeat(record) ? Mark::repeated : Mark::none};
    const Record& before = out_[record.trigger];
    if (packet.topic == Topic::housekeeping && before.kind == EngineEvent::fault_struck &&
        std::cmp_equal(before.value, record.detail.number())) {
      packet.topic = Topic::faults;
    }
    packets_.back() = add(packet, record.subject);
  }

  bool is_overdue(const Item& packet, sim::Instant now) const {
    return now - out_.time_of(packet) > out_.scenario->latency.longest;
  }

  // Each message of a batch has a record of its own, and the first of them does the work.
  void take_landing(const Record& record) {
    last_landing_ = now_;
    last_landed_ = packets_[record.item];
    if (!last_landed_ || out_.items[last_landed_.value].other_end) return;
    Item& packet = out_.items[last_landed_.value];
    packet.other_end = now_;
    const bool is_lost = record.kind == EngineEvent::packet_lost;
    if (!is_overdue(packet, record.time)) {
      if (is_lost) packet.mark = Mark::dropped;
      return;
    }
    packet.form = Form::departure;
    packet.mark = Mark::delayed;
    Item arrival = packet;
    arrival.form = Form::arrival;
    std::swap(arrival.record, arrival.other_end);
    if (is_lost) arrival.mark = Mark::dropped;
    out_.items.push_back(arrival);
  }

  void take_life(const Record& record, Topic topic, Mark mark = Mark::none) {
    ItemId& outage = outages_[record.node.value];
    if (outage) out_.items[outage.value].other_end = now_;
    const LifelineId line = line_of(record.node);
    outage = add({.from = line, .to = line, .form = Form::note, .topic = topic, .mark = mark}, {});
    if (record.kind == EngineEvent::node_started || record.kind == EngineEvent::node_resumed) {
      out_.items.back().other_end = now_;
      outage = {};
    }
  }

  void take_link(const Record& record, Mark mark) {
    const auto [left, right] = std::minmax({line_of(record.node), line_of(record.peer)});
    if (left == right) return;
    // A cut from the broker cuts its controller off too, and the two may share a lifeline.
    if (!out_.items.empty()) {
      const Item& last = out_.items.back();
      if (last.form == Form::link && last.from == left && last.to == right && last.mark == mark) {
        return;
      }
    }
    add({.from = left, .to = right, .form = Form::link, .topic = Topic::faults, .mark = mark}, {});
  }

  void take_lab_event(const Record& record) {
    switch (record.kind.as<Event>()) {
      case Event::effect:
      case Event::order_committed:
      case Event::dedup_row_stored:
      case Event::dedup_row_updated:
      case Event::dedup_row_removed:
      case Event::message_taken_up:
        return take_database_event(record);
      case Event::problem:
        return take_problem(record);
      case Event::publish_settled:
        if (record.detail == messaging::Settlement::given_up) {
          note(record.node, Topic::remarks, Mark::error);
        }
        return;
      case Event::handler_ended:
        if (record.detail == Outcome::skipped) note(record.node, Topic::effects, Mark::absorbed);
        if (record.detail == Outcome::refused) note(record.node, Topic::effects, Mark::error);
        if (record.detail == Outcome::failed) note(record.node, Topic::faults, Mark::error);
        return;
      case Event::copy_absorbed:
      case Event::reply_replayed:
        return note(record.node, Topic::remarks, Mark::absorbed);
      case Event::copy_removed:
        if (is_untimely(record.detail.as<Cause>())) note(record.node, Topic::remarks);
        return;
      case Event::copy_returned:
      case Event::copy_aborted:
      case Event::discarded:
      case Event::redrive_started:
      case Event::stop_requested:
        return note(record.node, Topic::remarks);
      case Event::alarm_raised:
        return note(record.node, Topic::remarks, Mark::error);
      case Event::script_called:
        return take_script_call(record);
      case Event::script_waits:
      case Event::script_rolled_back:
        return add_note({.from = database_of(record.node), .topic = Topic::remarks},
                        record.subject);
      case Event::script_failed:
        return note(record.node, Topic::faults, Mark::error);
      default:
        return take_cluster_event(record);
    }
  }

  // The other calls have their packets.
  void take_script_call(const Record& record) {
    if (record.detail.as<messaging::ScriptCall>() > messaging::ScriptCall::rollback) return;
    if (!database_of(record.node)) return note(record.node, Topic::effects);
    add({.from = line_of(record.node),
         .to = database_of(record.node),
         .form = Form::write,
         .topic = Topic::effects},
        record.subject);
  }

  void take_cluster_event(const Record& record) {
    switch (record.kind.as<Event>()) {
      case Event::leader_elected:
        return note(run_.topology[record.place].host, Topic::remarks);
      case Event::partition_offline:
        return note(record.node, Topic::remarks, Mark::error);
      case Event::partition_added:
      case Event::member_removed:
      case Event::transaction_ended:
        return note(record.node, Topic::remarks);
      case Event::group_moved:
        if (record.detail == messaging::Move::committed) return;
        // A new group has no offset to start from, which is no news.
        return note(record.node, record.value == 0 && record.detail == messaging::Move::reset
                                     ? Topic::housekeeping
                                     : Topic::remarks);
      case Event::isr_changed:
        return note(record.node, Topic::replication);
      case Event::rebalance_started:
      case Event::rebalance_completed:
      case Event::partition_assigned:
      case Event::partition_revoked:
        return note(record.node, Topic::housekeeping);
      default:
        return;
    }
  }

  void take_database_event(const Record& record) {
    const LifelineId database = database_of(record.node);
    Item write{
        .from = line_of(record.node), .to = database, .form = Form::write, .topic = Topic::effects};
    if (record.kind == Event::message_taken_up) {
      if (!run_.topology.cast.roster[record.node].publishes_for) return;
      std::swap(write.from, write.to);
    }
    if (record.kind == Event::dedup_row_removed) {
      return add_note({.from = database, .topic = Topic::remarks}, record.subject);
    }
    // The dedup handler's marker is in its effect's transaction, and so in its arrow.
    if (record.kind == Event::dedup_row_stored &&
        out_.scenario->consumers[run_.topology.group_of(record.node).value].handler ==
            scenario::HandlerKind::dedup) {
      return;
    }
    if (database) {
      add(write, record.subject);
    } else {
      add_note(write, record.subject);
    }
  }

  void take_problem(const Record& record) {
    if (record.trigger == last_landing_ && last_landed_) {
      Item& reply = out_.items[last_landed_.value];
      const Record& sent = out_[reply.record];
      reply.is_refusal = sent.detail == Site::publish_ack || sent.detail == Site::call_reply ||
                         sent.detail == Site::ack_reply;
    }
    note(record.node, Topic::remarks,
         is_timeout(record.detail.as<Problem>()) ? Mark::none : Mark::error);
  }

  // A failure has its note already.
  void take_data_anomaly(const Anomaly& anomaly) {
    if (anomaly.kind == AnomalyKind::failed) return;
    const LifelineId store = out_.lifelines.database_of_node.front();
    Item* last = out_.items.empty() ? nullptr : &out_.items.back();
    if (anomaly.kind == AnomalyKind::lost || last == nullptr || last->record != now_ ||
        last->form != Form::write) {
      add_note({.from = store,
                .topic = Topic::faults,
                .mark = mark_of(anomaly.kind),
                .anomaly = anomaly.kind},
               anomaly.message);
      return;
    }
    last->anomaly = anomaly.kind;
    last->mark = mark_of(anomaly.kind);
  }

  void take_anomaly(const Anomaly& anomaly, GroupId group) {
    const Record& record = out_[now_];
    if (run_.report.lab != scenario::Lab::messaging) return take_data_anomaly(anomaly);
    if (record.kind == Event::effect && anomaly.kind != AnomalyKind::lost) {
      Item& effect = out_.items.back();
      if (effect.form == Form::write && !effect.anomaly) {
        effect.anomaly = anomaly.kind;
        effect.mark = mark_of(anomaly.kind);
        return;
      }
    }
    LifelineId line = line_of(record.node);
    // A loss shows where the message should have arrived.
    if (anomaly.kind == AnomalyKind::lost || !line) {
      const NodeId member = run_.topology.cast.roster.nodes_of(run_.topology[group].actor).front();
      line = database_of(member) ? database_of(member) : line_of(member);
    }
    add_note({.from = line,
              .topic = Topic::faults,
              .mark = mark_of(anomaly.kind),
              .anomaly = anomaly.kind},
             anomaly.message);
  }

  void finish(Item& item) {
    out_.topics.set(static_cast<std::size_t>(item.topic));
    if (item.form == Form::packet && !item.other_end && is_overdue(item, run_.trace.back().time)) {
      item.form = Form::departure;
      item.mark = Mark::delayed;
    }
    if (item.message_count < 2) return;
    const std::span messages(out_.message_pool.data() + item.first_message, item.message_count);
    if (item.message_count > most_messages_unsorted) std::ranges::sort(messages);
    const auto skips = [](MessageId a, MessageId b) { return a.value + 1 != b.value; };
    item.is_series = std::ranges::adjacent_find(messages, skips) == messages.end();
  }

  const Run& run_;
  Sequence out_;
  RecordId now_{0};
  std::vector<ItemId> packets_;  // by number; none for one that stays on its lifeline
  std::vector<ItemId> outages_;  // by node
  RecordId last_landing_;
  ItemId last_landed_;
};

}  // namespace

bool Sequence::is_about(const Item& item, MessageId message) const {
  const std::span<const MessageId> messages = messages_of(item);
  return item.message_count > most_messages_unsorted
             ? std::ranges::binary_search(messages, message)
             : std::ranges::find(messages, message) != messages.end();
}

bool Sequence::is_reply(const Item& item) const {
  if (!item.is_packet()) return false;
  const auto site = (*this)[item.record].detail.as<Site>();
  return site == Site::publish_ack || site == Site::ack || site == Site::nack ||
         site == Site::ack_reply || site == Site::call_reply || site == Site::done ||
         site == Site::failure || site == Site::commit_reply;
}

Sequence sequence_of(const scenario::Scenario& scenario, const Run& run) {
  return Builder(scenario, run).build();
}

}  // namespace acklab::analysis::sequence
