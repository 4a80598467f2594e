#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "core/analysis/report.hpp"
#include "core/analysis/timeline/history.hpp"

namespace acklab::analysis {

// A row as it stood for a time. Its other cells follow from these.
struct TableRow {
  sim::RecordId record;  // that wrote it last
  MessageId message;
  std::int64_t number = 0;  // an amount, a balance, an instant or an outbox id
  bool flag = false;        // `done` or `sent`
  std::optional<AnomalyKind> anomaly;
};

// Every version of every row of a table. It is filled in trace order and sealed, and then finds
// the nth row at any cursor by a search. Rows are in the order that they were inserted.
class TableHistory {
 public:
  // A row's identity through its updates: how many were inserted before it.
  using Slot = sim::Id<struct SlotTag, std::uint32_t>;

  Slot insert(sim::RecordId now, const TableRow& row);
  void update(sim::RecordId now, Slot slot, const TableRow& row);
  void erase(sim::RecordId now, Slot slot);
  const TableRow& latest(Slot slot) const { return versions_[latest_[slot.value]].row; }
  void seal();

  std::size_t size_at(Cursor cursor) const;
  std::size_t offenders_at(Cursor cursor) const { return offenders_.at(cursor); }
  // `position` is below `size_at(cursor)`.
  const TableRow& row_at(Cursor cursor, std::size_t position) const;
  // The first row that is there and that the message has written.
  std::optional<std::size_t> position_of(Cursor cursor, MessageId message) const;
  // The first row with an anomaly at or after that position, going round to the top.
  std::optional<std::size_t> next_offender(Cursor cursor, std::size_t position) const;

 private:
  struct Version {
    Slot slot;
    sim::RecordId since;
    TableRow row;
  };

  void count_offenders(sim::RecordId now, bool was, bool is);
  bool is_there(Cursor cursor, Slot slot) const;
  const TableRow& version_at(Cursor cursor, Slot slot) const;
  std::size_t erased_in(std::size_t branch, Cursor cursor) const;
  Slot slot_at(Cursor cursor, std::size_t position) const;
  std::size_t rows_before(Cursor cursor, Slot slot) const;

  Lifetimes lifetimes_;
  std::vector<Version> versions_;                    // by slot, once sealed
  std::vector<std::uint32_t> latest_;                // by slot: its last version
  std::vector<std::pair<MessageId, Slot>> writers_;  // sorted
  std::vector<Slot> ever_offending_;                 // sorted
  History<std::size_t> offenders_;
  // A Fenwick tree over the slots, from 1: when the rows under each branch were erased, in order.
  // Empty if none ever was.
  std::vector<std::vector<sim::RecordId>> erasures_;
};

}  // namespace acklab::analysis
