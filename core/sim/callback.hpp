#pragma once

#include <array>
#include <cstddef>
#include <new>
#include <type_traits>
#include <utility>

namespace acklab::sim {

// A closure stored in place. std::function would allocate for nearly every event.
class Callback {
 public:
  Callback() = default;
  Callback(const Callback&) = delete;
  Callback& operator=(const Callback&) = delete;
  ~Callback() { clear(); }

  template <typename Maker>
  void set(const Maker& maker) {
    using Stored = std::invoke_result_t<Maker>;
    static_assert(sizeof(Stored) <= capacity && alignof(Stored) <= alignof(std::max_align_t));
    new (storage_.data()) Stored(maker());
    call_ = [](void* stored) { (*std::launder(static_cast<Stored*>(stored)))(); };
    if constexpr (!std::is_trivially_destructible_v<Stored>) {
      destroy_ = [](void* stored) { std::launder(static_cast<Stored*>(stored))->~Stored(); };
    }
  }

  void operator()() { call_(storage_.data()); }

  void clear() {
    if (destroy_ != nullptr) std::exchange(destroy_, nullptr)(storage_.data());
  }

 private:
  static constexpr std::size_t capacity = 240;

  void (*call_)(void*) = nullptr;
  void (*destroy_)(void*) = nullptr;
  alignas(std::max_align_t) std::array<std::byte, capacity> storage_{};
};

}  // namespace acklab::sim
