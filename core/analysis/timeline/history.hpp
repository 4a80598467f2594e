#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

#include "core/sim/ids.hpp"

// Containers that are filled once, in trace order, and then answer for any cursor by a search.
// Nothing is copied or replayed to seek, so a long run seeks as fast as a short one.
namespace acklab::analysis {

// The last record that has happened.
using Cursor = sim::RecordId;

// A value that changes at records.
template <typename Value>
class History {
 public:
  History() = default;
  explicit History(Value initial) : initial_(std::move(initial)) {}

  void set(sim::RecordId record, Value value) { changes_.emplace_back(record, std::move(value)); }

  const Value& latest() const { return changes_.empty() ? initial_ : changes_.back().second; }
  const Value& at(Cursor cursor) const {
    const auto after = std::ranges::upper_bound(changes_, cursor, {}, &Change::first);
    return after == changes_.begin() ? initial_ : std::prev(after)->second;
  }

 private:
  using Change = std::pair<sim::RecordId, Value>;

  Value initial_{};
  std::vector<Change> changes_;
};

// When each of a sequence of things began and ended. They are numbered as they begin.
class Lifetimes {
 public:
  std::size_t begin_one(sim::RecordId record);
  void end_one(std::size_t index, sim::RecordId record);
  // Call once, after the last change and before `oldest` and `newest`.
  void seal();

  std::size_t size() const { return began_.size(); }
  std::size_t peak() const { return peak_; }
  sim::RecordId began(std::size_t index) const { return began_[index]; }
  sim::RecordId ended(std::size_t index) const { return ended_[index]; }  // none if it never does
  bool is_alive(std::size_t index, Cursor cursor) const {
    return began_[index] <= cursor && cursor < ended_[index];
  }

  std::size_t begun_by(Cursor cursor) const;
  std::size_t alive_at(Cursor cursor) const;
  // Up to `most` of those alive, in ascending order.
  std::vector<std::size_t> oldest(Cursor cursor, std::size_t most) const;
  std::vector<std::size_t> newest(Cursor cursor, std::size_t most) const;

 private:
  enum class From : bool { oldest, newest };

  std::vector<std::size_t> search(Cursor cursor, std::size_t most, From from) const;

  std::vector<sim::RecordId> began_;
  std::vector<sim::RecordId> ended_;
  std::vector<sim::RecordId> endings_;   // in trace order
  std::vector<sim::RecordId> last_end_;  // a binary tree over `ended_`, with its root at 1
  std::size_t peak_ = 0;
};

// Things that come and go, such as the copies in a queue.
template <typename Item>
class Population : public Lifetimes {
 public:
  std::size_t add(sim::RecordId record, Item item) {
    items_.push_back(std::move(item));
    return begin_one(record);
  }

  Item& operator[](std::size_t index) { return items_[index]; }
  const Item& operator[](std::size_t index) const { return items_[index]; }

 private:
  std::vector<Item> items_;
};

}  // namespace acklab::analysis
