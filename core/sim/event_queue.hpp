#pragma once

#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "core/sim/callback.hpp"
#include "core/sim/fifo.hpp"
#include "core/sim/ids.hpp"
#include "core/sim/time.hpp"

namespace acklab::sim {

// The order of events within one instant; after it comes the order of scheduling.
enum class Turn : std::uint8_t { set_up, ordinary, planned };

enum class EventKind : std::uint8_t {
  timer,       // goes with its node's memory
  background,  // a timer that does not keep the run going
  arrival,     // from outside the node, so it comes whatever became of the node
};

struct Event {
  Callback callback;
  NodeId node;  // whose pause holds it back; none for the engine's own
  EventKind kind = EventKind::timer;
  RecordId cause;

 private:
  friend class EventQueue;
  enum class State : std::uint8_t { free, parked, imminent, in_heap, running };

  State state_ = State::free;
  std::uint32_t heap_index_ = 0;
  std::uint64_t generation_ = 0;
  Event* next_free_ = nullptr;
};

// Stays safe to use after its event has run or been cancelled.
struct EventHandle {
  Event* event = nullptr;
  std::uint64_t generation = 0;
};

// An event is made parked, is queued for a time, and is then taken, run and recycled.
class EventQueue {
 public:
  template <typename Function>
  EventHandle make(NodeId node, EventKind kind, RecordId cause, Function&& function) {
    return make_from(node, kind, cause, [&] { return std::forward<Function>(function); });
  }
  // The closure that `maker` returns is built in its place, and so is never moved.
  template <typename Maker>
  EventHandle make_from(NodeId node, EventKind kind, RecordId cause, const Maker& maker) {
    if (free_ == nullptr) grow();
    Event& event = *std::exchange(free_, free_->next_free_);
    event.state_ = Event::State::parked;
    event.callback.set(maker);
    event.node = node;
    event.kind = kind;
    event.cause = cause;
    return {&event, event.generation_};
  }

  void queue(EventHandle handle, Instant time, Turn turn);
  void cancel(EventHandle handle);
  void cancel_timers_of(NodeId node);
  static bool is_waiting(EventHandle handle) {
    return handle.event != nullptr && handle.event->generation_ == handle.generation &&
           handle.event->state_ != Event::State::running;
  }

  bool is_empty() const { return imminent_.empty() && heap_.empty(); }
  bool has_foreground() const { return foreground_ > 0; }

  struct Due {
    EventHandle handle;
    Instant time;
    Turn turn{};
  };
  Instant next_time() const { return (is_heap_next() ? heap_.front() : imminent_.front()).time; }
  // The earliest event, parked again.
  Due take();
  static void begin(Event& event) { event.state_ = Event::State::running; }
  void recycle(Event& event) {
    event.state_ = Event::State::free;
    ++event.generation_;
    event.callback.clear();
    event.next_free_ = std::exchange(free_, &event);
  }

 private:
  static constexpr unsigned turn_shift = 62;

  struct Entry {
    Instant time;
    std::uint64_t order = 0;
    Event* event = nullptr;

    bool is_before(const Entry& other) const {
      return time != other.time ? time < other.time : order < other.order;
    }
  };

  bool is_heap_next() const {
    return imminent_.empty() || (!heap_.empty() && heap_.front().is_before(imminent_.front()));
  }
  void grow();
  void park(Event& event);
  void add_to_heap(const Entry& entry);
  void remove_from_heap(std::uint32_t index);
  void settle(std::uint32_t index, Entry entry);
  void put(std::uint32_t index, const Entry& entry);

  std::vector<std::unique_ptr<Event>> events_;
  Event* free_ = nullptr;
  // In order. The few hops and handlers that are about to end are most of all that ever runs, and
  // a short list takes them in a third of the heap's time.
  Fifo<Entry> imminent_;
  // Cancelled timers leave at once: nearly every request timeout is one, and they would pile up.
  std::vector<Entry> heap_;
  Instant last_taken_;
  std::uint64_t scheduled_ = 0;
  std::uint64_t foreground_ = 0;
};

// Owns a scheduled event: replacing or destroying the timer cancels it.
class [[nodiscard]] Timer {
 public:
  Timer() = default;
  Timer(EventQueue& queue, EventHandle handle) : queue_(&queue), handle_(handle) {}
  Timer(const Timer&) = delete;
  Timer& operator=(const Timer&) = delete;
  Timer(Timer&& other) noexcept : queue_(other.queue_), handle_(std::exchange(other.handle_, {})) {}
  Timer& operator=(Timer&& other) noexcept {
    cancel();
    queue_ = other.queue_;
    handle_ = std::exchange(other.handle_, {});
    return *this;
  }
  ~Timer() { cancel(); }

  bool is_set() const { return EventQueue::is_waiting(handle_); }
  void cancel() {
    if (is_set()) queue_->cancel(handle_);
  }

 private:
  EventQueue* queue_ = nullptr;
  EventHandle handle_;
};

}  // namespace acklab::sim
