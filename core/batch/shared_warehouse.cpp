#include "core/batch/shared_warehouse.hpp"

namespace acklab::batch {

void SharedWarehouse::lock(sim::Node& node, TryId id, Date date, std::function<void()> granted) {
  auto begin = [this, &node, id, date, granted = std::move(granted)] {
    tables.admit_orders(node.now());
    node.record({.kind = Event::source_read, .subject = date, .item = id.value});
    granted();
  };
  if (holder_) {
    node.record(
        {.kind = Event::lock_awaited, .subject = date, .item = id.value, .value = holder_.value});
    waiters_.push_back({&node, id, std::move(begin)});
    return;
  }
  holder_ = id;
  begin();
}

void SharedWarehouse::unlock() {
  holder_ = {};
  if (waiters_.empty()) return;
  holder_ = waiters_.front().id;
  waiters_.front().node->after({}, std::move(waiters_.front().granted));
  waiters_.pop_front();
}

void SharedWarehouse::note_commit(sim::Node& node, Date date, std::int64_t changes) {
  const auto note = [&](Event kind, std::int64_t value) {
    node.record({.kind = kind, .subject = date, .item = holder_.value, .value = value});
  };
  // A user's SQL may write anywhere, whichever date it is run for.
  const Date scope = batch_.job.sql.empty() ? date : Date{};
  const Warehouse::Rows now = tables.rows(scope);
  auto& seen = committed_[scope];
  for (auto& [row, ids] : seen) {
    const auto kept = now.find(row);
    for (; std::ssize(ids) > (kept == now.end() ? 0 : kept->second); ids.pop_back()) {
      note(Event::row_removed, ids.back().value);
    }
  }
  std::erase_if(seen, [](const auto& entry) { return entry.second.empty(); });
  for (const auto& [row, count] : now) {
    for (std::vector<RowId>& ids = seen[row]; std::ssize(ids) < count;) {
      ids.push_back(RowId::at(pool_.rows.size()));
      pool_.rows.push_back({row.first, row.second});
      note(Event::row_added, ids.back().value);
    }
  }
  note(Event::committed, changes);
  unlock();
}

void SharedWarehouse::abandon(sim::Node& node, TryId id, Date date) {
  std::erase_if(waiters_, [id](const Waiter& waiter) { return waiter.id == id; });
  if (holder_ != id) return;
  if (tables.is_in_transaction())
    node.record({.kind = Event::rolled_back, .subject = date, .item = id.value});
  tables.roll_back();
  unlock();
}

}  // namespace acklab::batch
