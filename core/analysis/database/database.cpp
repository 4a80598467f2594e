#include "core/analysis/database/database.hpp"

#include <array>
#include <map>
#include <set>

#include "core/messaging/events.hpp"

namespace acklab::analysis {
namespace {

using messaging::Event;
using messaging::StateShape;
using scenario::HandlerKind;
using scenario::Role;
using sim::Record;
using sim::RecordId;
using Slot = TableHistory::Slot;

constexpr TableColumn message_id{"message_id", Content::message};
constexpr TableColumn key{"key", Content::key};
constexpr TableColumn amount{"amount", Content::number};

constexpr std::array ledger_columns{message_id, key, amount};
constexpr std::array latest_columns{key, message_id, amount};
constexpr std::array account_columns{key, TableColumn{"balance", Content::number}};
constexpr std::array marker_columns{message_id, TableColumn{"at_us", Content::number},
                                    TableColumn{"done", Content::flag}};
constexpr std::array outbox_columns{TableColumn{"position", Content::position},
                                    TableColumn{"id", Content::number}, message_id,
                                    TableColumn{"sent", Content::flag}};

constexpr std::array<TableSchema, table_kinds> schemas{{
    {"payments", ledger_columns, Role::consumer},
    {"latest", latest_columns, Role::consumer},
    {"accounts", account_columns, Role::consumer},
    {"charges", ledger_columns, Role::consumer},
    {"emails", ledger_columns, Role::consumer},
    {"forwarded", ledger_columns, Role::consumer},
    {"processed_messages", marker_columns, Role::consumer},
    {"orders", ledger_columns, Role::producer},
    {"outbox", outbox_columns, Role::producer},
}};

TableKind kind_of(StateShape shape, HandlerKind handler) {
  if (shape == StateShape::latest) return TableKind::latest;
  if (shape == StateShape::balance) return TableKind::accounts;
  if (handler == HandlerKind::notify) return TableKind::emails;
  if (handler == HandlerKind::forward) return TableKind::forwarded;
  return scenario::calls_gateway(handler) ? TableKind::charges : TableKind::payments;
}

class Folder {
 public:
  Folder(const scenario::Scenario& scenario, const Run& run) : run_(run), topology_(run.topology) {
    for (std::size_t index = 0; index < topology_.groups.size(); ++index)
      add_group(scenario, index);
    for (std::size_t index = 0; index < scenario.producers.size(); ++index) {
      add_producer(scenario, index);
    }
  }

  Database fold() && {
    auto anomaly = anomalies_.begin();
    for (const Record& record : run_.trace) {
      take(record);
      for (; anomaly != anomalies_.end() && anomaly->first == now_; ++anomaly) {
        take(anomaly->second);
      }
      ++now_.value;
    }
    Database database;
    for (Filling& filling : tables_) {
      filling.table.rows.seal();
      database.tables.push_back(std::move(filling.table));
    }
    return database;
  }

 private:
  struct Filling {
    BusinessTable table;
    std::map<std::uint32_t, Slot> slots;  // by key in a table that has one, else by message
    std::set<MessageId> lost;
  };
  struct GroupAnomaly {
    sim::ActorId actor;
    Anomaly anomaly;
  };

  void add_group(const scenario::Scenario& scenario, std::size_t index) {
    const messaging::GroupLayout& layout = topology_.groups[index];
    by_place_[layout.table] = tables_.size();
    tables_.push_back({{kind_of(layout.shape, scenario.consumers[index].handler), layout.actor}});
    if (layout.dedup_table) {
      by_place_[layout.dedup_table] = tables_.size();
      tables_.push_back({{TableKind::processed_messages, layout.actor}});
    }
    for (const Anomaly& anomaly : run_.report.groups[index].anomalies) {
      anomalies_.emplace(anomaly.record, GroupAnomaly{layout.actor, anomaly});
    }
  }

  void add_producer(const scenario::Scenario& scenario, std::size_t index) {
    if (scenario.producers[index].pattern == scenario::ProducerPattern::direct) return;
    const sim::ActorId actor =
        topology_.cast.actor_of(Role::producer, static_cast<std::uint16_t>(index));
    orders_[actor] = tables_.size();
    tables_.push_back({{TableKind::orders, actor}});
    for (std::size_t place = 0; place < topology_.places.size(); ++place) {
      const messaging::Place& outbox = topology_.places[place];
      if (outbox.kind != messaging::PlaceKind::outbox) continue;
      if (topology_.cast.roster[outbox.host].actor != actor) continue;
      by_place_[sim::PlaceId::at(place)] = tables_.size();
      tables_.push_back({{TableKind::outbox, actor}});
    }
  }

  template <typename Key>
  Filling* find(const std::map<Key, std::size_t>& index, Key wanted) {
    const auto found = index.find(wanted);
    return found == index.end() ? nullptr : &tables_[found->second];
  }

  void take(const Record& record) {
    const TableRow written{now_, record.subject, record.value};
    if (record.kind == Event::order_committed) {
      if (Filling* orders = find(orders_, topology_.cast.roster[record.node].actor)) {
        put(*orders, {now_, record.subject, topology_.messages.amount(record.subject)});
      }
      return;
    }
    Filling* filling = record.place ? find(by_place_, record.place) : nullptr;
    if (filling == nullptr) return;
    switch (record.kind.as<Event>()) {
      case Event::effect:
        take_effect(*filling, written);
        break;
      case Event::dedup_row_stored:
      case Event::dedup_row_updated:
        put(*filling, {now_, record.subject, record.time.since_start.micros, record.value == 0});
        break;
      case Event::dedup_row_removed:
        if (const auto entry = filling->slots.extract(record.subject.value)) {
          filling->table.rows.erase(now_, entry.mapped());
        }
        break;
      case Event::copy_stored:
      case Event::copy_removed:
        put(*filling, {now_, record.subject, record.value, record.kind == Event::copy_removed});
        break;
      default:
        break;
    }
  }

  void take_effect(Filling& filling, TableRow row) {
    const TableKind kind = filling.table.kind;
    TableHistory& rows = filling.table.rows;
    if (kind != TableKind::latest && kind != TableKind::accounts) {
      last_effect_ = rows.insert(now_, row);
      return;
    }
    const std::uint32_t row_key = topology_.messages.key(row.message).value;
    const auto old = filling.slots.find(row_key);
    // A later write hides a repeat in `latest`, but a balance stays wrong.
    if (kind == TableKind::accounts && old != filling.slots.end() &&
        rows.latest(old->second).anomaly != AnomalyKind::order_break) {
      row.anomaly = rows.latest(old->second).anomaly;
    }
    last_effect_ = insert_or_update(filling, row_key, row);
  }

  void put(Filling& filling, TableRow row) {
    if (filling.lost.contains(row.message)) row.anomaly = AnomalyKind::lost;
    insert_or_update(filling, row.message.value, row);
  }

  Slot insert_or_update(Filling& filling, std::uint32_t row_key, const TableRow& row) const {
    Slot& slot = filling.slots[row_key];
    if (slot) {
      filling.table.rows.update(now_, slot, row);
    } else {
      slot = filling.table.rows.insert(now_, row);
    }
    return slot;
  }

  // The checkers alone decide what is an anomaly; this only finds its rows.
  void take(const GroupAnomaly& found) {
    const Anomaly& anomaly = found.anomaly;
    const Record& record = run_.trace[now_.value];
    if (anomaly.kind != AnomalyKind::lost) {
      if (record.kind != Event::effect) return;
      blame(*find(by_place_, record.place), last_effect_, anomaly.kind);
      return;
    }
    // These rows say that the message was taken care of.
    for (Filling& filling : tables_) {
      const BusinessTable& table = filling.table;
      const bool is_own_marker =
          table.kind == TableKind::processed_messages && table.owner == found.actor;
      if (!is_own_marker && schema_of(table.kind).owner != Role::producer) continue;
      filling.lost.insert(anomaly.message);
      const auto entry = filling.slots.find(anomaly.message.value);
      if (entry != filling.slots.end()) blame(filling, entry->second, anomaly.kind);
    }
  }

  void blame(Filling& filling, Slot slot, AnomalyKind kind) const {
    TableRow row = filling.table.rows.latest(slot);
    if (row.anomaly && kind == AnomalyKind::order_break) return;
    row.anomaly = kind;
    filling.table.rows.update(now_, slot, row);
  }

  const Run& run_;
  const messaging::Topology& topology_;
  RecordId now_{0};
  std::vector<Filling> tables_;
  std::map<sim::PlaceId, std::size_t> by_place_;
  std::map<sim::ActorId, std::size_t> orders_;
  std::multimap<RecordId, GroupAnomaly> anomalies_;
  Slot last_effect_;
};

}  // namespace

const TableSchema& schema_of(TableKind kind) {
  return schemas.at(static_cast<std::size_t>(kind));
}

Database fold_database(const scenario::Scenario& scenario, const Run& run) {
  return Folder(scenario, run).fold();
}

TableCell cell_of(const messaging::Topology& topology, const TableRow& row, std::size_t position,
                  Content content) {
  switch (content) {
    case Content::message:
      return std::int64_t{row.message.value};
    case Content::key:
      return topology.messages.key_text(topology.messages.key(row.message));
    case Content::number:
      return row.number;
    case Content::flag:
      return std::int64_t{row.flag ? 1 : 0};
    case Content::position:
      break;
  }
  return static_cast<std::int64_t>(position + 1);
}

}  // namespace acklab::analysis
