#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

namespace acklab::sim {

// A list that nearly always has one item, which then needs no allocation: most batches are such.
template <typename Item>
class Few {
 public:
  using value_type = Item;

  Few() = default;
  Few(const Few& other) : only_(other.only_), size_(other.size_) {
    if (other.all_) all_ = std::make_unique<std::vector<Item>>(*other.all_);
  }
  Few(Few&& other) noexcept
      : only_(std::move(other.only_)),
        size_(std::exchange(other.size_, 0)),
        all_(std::move(other.all_)) {}
  Few& operator=(Few other) noexcept {
    only_ = std::move(other.only_);
    size_ = other.size_;
    all_ = std::move(other.all_);
    return *this;
  }
  ~Few() = default;

  bool empty() const { return size_ == 0; }
  std::size_t size() const { return size_; }
  Item* begin() { return all_ ? all_->data() : &only_; }
  Item* end() { return begin() + size_; }
  const Item* begin() const { return all_ ? all_->data() : &only_; }
  const Item* end() const { return begin() + size_; }
  const Item& front() const { return *begin(); }

  void push_back(const Item& item) { push_back(Item(item)); }
  void push_back(Item&& item) {
    if (size_++ == 0) {
      only_ = std::move(item);
    } else {
      spill(std::move(item));
    }
  }

 private:
  [[gnu::noinline]] void spill(Item&& item) {
    if (!all_) {
      all_ = std::make_unique<std::vector<Item>>();
      all_->reserve(4);
      all_->push_back(std::move(only_));
    }
    all_->push_back(std::move(item));
  }

  Item only_{};
  std::uint32_t size_ = 0;
  std::unique_ptr<std::vector<Item>> all_;
};

}  // namespace acklab::sim
