#include "core/store/script_store.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <sqlite3.h>

#include "core/store/script_tables.hpp"

namespace acklab::store {
namespace {

using Rule = BrokenRule::Rule;

std::vector<std::unique_ptr<ScriptStore>>& spare_stores() {
  thread_local std::vector<std::unique_ptr<ScriptStore>> stores;
  return stores;
}

}  // namespace

ScriptStore::Lease ScriptStore::borrow() {
  auto& spares = spare_stores();
  if (spares.empty()) return Lease(new ScriptStore);
  Lease store(spares.back().release());
  spares.pop_back();
  store->clear();
  return store;
}

void ScriptStore::GiveBack::operator()(ScriptStore* store) const {
  std::unique_ptr<ScriptStore> owned(store);
  constexpr std::size_t most_rows_kept = 1000;
  if (owned->payments_.size() + owned->markers_.size() <= most_rows_kept)
    spare_stores().push_back(std::move(owned));
}

ScriptStore::ScriptStore() : tables_(std::make_unique<ScriptTables>()) {
  sqlite3_update_hook(connection().handle(), note_row, this);
}

ScriptStore::~ScriptStore() = default;

void ScriptStore::clear() {
  rollback();
  tables_->clear();
  if (copy_) copy_->clear();
  payments_.clear();
  markers_.clear();
  copied_payments_ = 0;
  uncopied_markers_.clear();
}

Connection& ScriptStore::connection() {
  return tables_->connection();
}

ScriptStore::Intent ScriptStore::intent_of(const std::string& sql) {
  const ScriptTables::Prepared& prepared = tables_->prepare(sql);
  if (prepared.pays) return Intent::pays;
  return sqlite3_stmt_readonly(prepared.statement.handle()) != 0 ? Intent::reads : Intent::writes;
}

void ScriptStore::note_row(void* self, int operation, const char* /*database*/, const char* table,
                           long long row) {
  auto& store = *static_cast<ScriptStore*>(self);
  if (!store.is_watching_) return;
  if (std::string_view(table) == "payments") {
    // REPLACE can write over a row without a DELETE.
    if (std::cmp_less_equal(row, store.payments_.size())) store.broken_ = Rule::ledger;
    store.wrote_payment_ = true;
  } else if (operation == SQLITE_DELETE || std::cmp_equal(row, store.in_hand_.message.value)) {
    store.touched_markers_.insert({static_cast<std::uint32_t>(row)});
    store.wrote_marker_ = store.wrote_marker_ || operation != SQLITE_DELETE;
  } else {
    store.broken_ = Rule::other_marker;
  }
}

Answer ScriptStore::run(const std::string& sql, std::span<const Cell> values,
                        const Occasion& occasion) {
  ScriptTables::Prepared& prepared = tables_->prepare(sql);
  if (sqlite3_stmt_readonly(prepared.statement.handle()) != 0)
    return tables_->run(prepared, values, occasion);
  in_hand_ = {occasion.in_hand.message, std::string(occasion.in_hand.key), occasion.in_hand.amount};
  // SQLite tells where a row has moved to, and not where from.
  if (prepared.moves_markers) {
    for (const auto& marker : markers_) touched_markers_.insert(marker.first);
  }
  wrote_marker_ = wrote_payment_ = false;
  broken_.reset();
  is_watching_ = true;
  Answer answer;
  try {
    answer = tables_->run(prepared, values, occasion);
  } catch (const SqlError&) {
    // OR FAIL keeps the rows written so far, and OR ROLLBACK ends the transaction.
    is_watching_ = false;
    if (!tables_->is_in_transaction()) begin();
    check_rows(occasion);
    throw;
  }
  is_watching_ = false;
  check_rows(occasion);
  return answer;
}

void ScriptStore::check_rows(const Occasion& occasion) {
  if (broken_) throw BrokenRule(*broken_);
  if (wrote_marker_) stamp_marker(occasion.in_hand, occasion.now);
  if (!wrote_payment_) return;
  const std::vector<std::int64_t> counts =
      tables_
          ->own(
              "SELECT count(*), count(*) FILTER (WHERE (message_id, key, amount) = (?2, ?3, ?4)), "
              "coalesce(max(rowid) - ?1, 0) FROM payments WHERE rowid > ?1")
          .query({std::ssize(payments_), in_hand_.message.value, in_hand_.key, in_hand_.amount});
  if (counts[1] != counts[0]) throw BrokenRule(Rule::other_payment);
  if (counts[2] != counts[0]) throw BrokenRule(Rule::ledger);
  if (std::cmp_greater(counts[0], most_script_rows)) throw BrokenRule(Rule::rows);
  has_paid_ = counts[0] > 0;
}

void ScriptStore::stamp_marker(const Payment& in_hand, sim::Instant now) {
  tables_
      ->own(
          "UPDATE processed_messages SET at_us = ?2, key = ?3, done = done IS NOT 0 "
          "WHERE message_id = ?1")
      .run({in_hand.message.value, now.since_start.micros, in_hand.key});
}

Answer ScriptStore::read_committed(const std::string& sql, std::span<const Cell> values,
                                   const Occasion& occasion) {
  if (!has_changes()) return run(sql, values, occasion);
  copy_committed_rows();
  return copy_->run(copy_->prepare(sql), values, occasion);
}

void ScriptStore::copy_committed_rows() {
  if (!copy_) copy_ = std::make_unique<ScriptTables>();
  for (; copied_payments_ < payments_.size(); ++copied_payments_) {
    const Paid& row = payments_[copied_payments_];
    copy_->own("INSERT INTO payments VALUES (?, ?, ?)")
        .run({row.message.value, row.key, row.amount});
  }
  for (const MessageId message : std::exchange(uncopied_markers_, {})) {
    copy_->own("DELETE FROM processed_messages WHERE message_id = ?").run({message.value});
    const auto found = markers_.find(message);
    if (found == markers_.end()) continue;
    const Marker& row = found->second;
    copy_->own("INSERT INTO processed_messages VALUES (?, ?, ?, ?)")
        .run({message.value, row.at.since_start.micros, row.is_done ? 1 : 0, row.key});
  }
}

void ScriptStore::begin() {
  tables_->own("BEGIN").run();
}

void ScriptStore::add_marker_changes(std::vector<RowChange>& changes, sim::Instant now) {
  using Kind = RowChange::Kind;
  for (const MessageId message : touched_markers_) {
    const std::vector<std::int64_t> row =
        tables_->own("SELECT at_us, done FROM processed_messages WHERE message_id = ?")
            .query({message.value});
    const auto old = markers_.find(message);
    const bool was_there = old != markers_.end();
    if (row.empty() && was_there) {
      markers_.erase(old);
      changes.push_back({Kind::marker_removed, message});
    } else if (!row.empty() && (!was_there || old->second.at.since_start.micros != row[0] ||
                                old->second.is_done != (row[1] != 0))) {
      if (row[0] != now.since_start.micros) stamp_marker({message, in_hand_.key}, now);
      markers_[message] = {in_hand_.key, now, row[1] != 0};
      changes.push_back({was_there ? Kind::marker_updated : Kind::marker_stored, message, row[1]});
    } else {
      continue;
    }
    uncopied_markers_.insert(message);
  }
}

std::vector<RowChange> ScriptStore::commit(sim::Instant now) {
  std::vector<RowChange> changes;
  add_marker_changes(changes, now);
  std::ranges::stable_sort(changes, {}, &RowChange::kind);
  if (has_paid_) {
    for (const Money amount : tables_->own("SELECT amount FROM payments WHERE rowid > ?")
                                  .query({std::ssize(payments_)})) {
      payments_.push_back(in_hand_);
      changes.push_back({RowChange::Kind::payment, in_hand_.message, amount});
    }
  }
  tables_->own("COMMIT").run();
  touched_markers_.clear();
  has_paid_ = false;
  return changes;
}

void ScriptStore::rollback() {
  if (tables_->is_in_transaction()) tables_->own("ROLLBACK").run();
  touched_markers_.clear();
  has_paid_ = false;
}

std::optional<sim::Instant> ScriptStore::oldest_marker() {
  const auto oldest =
      tables_->own("SELECT at_us FROM processed_messages ORDER BY at_us LIMIT 1").query();
  if (oldest.empty()) return std::nullopt;
  return sim::Instant{{oldest.front()}};
}

std::vector<RowChange> ScriptStore::purge_markers(sim::Instant made_by) {
  begin();
  for (const std::int64_t id :
       tables_->own("DELETE FROM processed_messages WHERE at_us <= ? RETURNING message_id")
           .query({made_by.since_start.micros})) {
    touched_markers_.insert({static_cast<std::uint32_t>(id)});
  }
  return commit(made_by);
}

Money ScriptStore::total() {
  return tables_->own("SELECT coalesce(sum(amount), 0) FROM payments WHERE rowid <= ?")
      .query({std::ssize(payments_)})
      .front();
}

}  // namespace acklab::store
