#include "core/messaging/script/shared_database.hpp"

#include <utility>

namespace acklab::messaging {

SharedDatabase::SharedDatabase(World& world, GroupId group)
    : world_(world), group_(group), store_(store::ScriptStore::borrow()) {}

void SharedDatabase::lock(Writer writer) {
  if (holder_) {
    writer.node->record({.kind = Event::script_waits,
                         .peer = holder_->node->id(),
                         .subject = writer.message,
                         .value = writer.line});
    waiting_.push_back(std::move(writer));
    return;
  }
  const std::function<void()> granted = std::exchange(writer.on_granted, nullptr);
  holder_ = std::move(writer);
  store_->begin();
  granted();
}

bool SharedDatabase::commit() {
  const bool had_effect = record_changes(*holder_->node, store_->commit(holder_->node->now()));
  release();
  return had_effect;
}

void SharedDatabase::rollback() {
  store_->rollback();
  release();
}

void SharedDatabase::abandon() {
  if (store_->has_changes()) {
    holder_->node->record(
        {.kind = Event::script_rolled_back, .subject = holder_->message, .value = holder_->line});
  }
  rollback();
}

void SharedDatabase::disconnect(const Node& node) {
  std::erase_if(waiting_, [&](const Writer& writer) { return writer.node == &node; });
  if (holder_ && holder_->node == &node) abandon();
}

// The next in line has the lock from now, even if it is frozen and cannot use it.
void SharedDatabase::release() {
  Node& last = *holder_->node;
  holder_.reset();
  if (is_purge_waiting_ || !purge_.is_set()) purge(last);
  if (waiting_.empty()) return;
  holder_ = std::move(waiting_.front());
  waiting_.pop_front();
  store_->begin();
  holder_->node->after({}, std::exchange(holder_->on_granted, nullptr));
}

bool SharedDatabase::record_changes(Node& node, const std::vector<store::RowChange>& changes) {
  using Kind = store::RowChange::Kind;
  const GroupLayout& layout = world_.topology[group_];
  bool had_effect = false;
  for (const auto& [kind, message, value] : changes) {
    if (kind == Kind::payment) {
      node.record(
          {.kind = Event::effect, .place = layout.table, .subject = message, .value = value});
      had_effect = true;
    } else if (kind == Kind::marker_removed) {
      node.record(
          {.kind = Event::dedup_row_removed, .place = layout.dedup_table, .subject = message});
    } else {
      node.record(
          {.kind = kind == Kind::marker_stored ? Event::dedup_row_stored : Event::dedup_row_updated,
           .place = layout.dedup_table,
           .subject = message,
           .value = value == 0 ? 1 : 0});
    }
  }
  return had_effect;
}

// The database's own job, which runs while every consumer is down too, and needs the lock.
void SharedDatabase::purge(Node& node) {
  const std::optional<Duration> ttl = world_.settings_of(group_).dedup_ttl;
  if (!ttl) return;
  if (std::exchange(is_purge_waiting_, false))
    record_changes(node, store_->purge_markers({node.now().since_start - *ttl}));
  const std::optional<Instant> oldest = store_->oldest_marker();
  if (!oldest) return;
  purge_ = world_.simulation.timer(
      std::max(*oldest + *ttl, node.now()),
      [this, &node] {
        is_purge_waiting_ = true;
        if (!holder_) purge(node);
      },
      sim::EventKind::background);
}

}  // namespace acklab::messaging
