#pragma once

#include <cstddef>
#include <utility>
#include <vector>

namespace acklab::sim {

// A queue in one piece of memory. Unlike std::deque it costs nothing while empty, and little to
// search. Any change may move the items, and one that has left is destroyed only some time later.
template <typename Item>
class Fifo {
 public:
  using iterator = std::vector<Item>::iterator;

  bool empty() const { return items_.empty(); }
  std::size_t size() const { return items_.size() - gone_; }

  iterator begin() { return items_.begin() + static_cast<std::ptrdiff_t>(gone_); }
  iterator end() { return items_.end(); }
  auto begin() const { return items_.begin() + static_cast<std::ptrdiff_t>(gone_); }
  auto end() const { return items_.end(); }
  Item& front() { return items_[gone_]; }
  Item& back() { return items_.back(); }
  const Item& front() const { return items_[gone_]; }
  const Item& back() const { return items_.back(); }
  const Item& operator[](std::size_t index) const { return items_[gone_ + index]; }

  template <typename... Arguments>
  Item& emplace_back(Arguments&&... arguments) {
    if (items_.size() == items_.capacity()) make_room();
    return items_.emplace_back(std::forward<Arguments>(arguments)...);
  }
  void push_back(const Item& item) { emplace_back(item); }
  void push_back(Item&& item) { emplace_back(std::move(item)); }

  void pop_front() {
    ++gone_;
    reset_if_empty();
  }
  void pop_back() {
    items_.pop_back();
    reset_if_empty();
  }
  // Returns the item that followed.
  iterator erase(iterator item) {
    if (item != begin()) return items_.erase(item);
    pop_front();
    return begin();
  }
  void clear() {
    items_.clear();
    gone_ = 0;
  }

 private:
  void reset_if_empty() {
    if (gone_ == items_.size()) clear();
  }

  // Leaves room for several times as many again, so that few items are ever moved.
  [[gnu::noinline]] void make_room() {
    items_.erase(items_.begin(), begin());
    gone_ = 0;
    items_.reserve(4 * (items_.size() + 1));
  }

  std::vector<Item> items_;
  std::size_t gone_ = 0;
};

}  // namespace acklab::sim
