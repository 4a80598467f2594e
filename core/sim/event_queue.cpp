#include "core/sim/event_queue.hpp"

#include <algorithm>

namespace acklab::sim {
namespace {

constexpr Duration imminent_within = milliseconds(20);
constexpr std::size_t most_imminent = 32;

}  // namespace

void EventQueue::grow() {
  if (events_.empty()) {
    events_.reserve(most_imminent);
    heap_.reserve(most_imminent);
  }
  free_ = events_.emplace_back(std::make_unique<Event>()).get();
}

void EventQueue::queue(EventHandle handle, Instant time, Turn turn) {
  Event& event = *handle.event;
  if (time == never) return cancel(handle);
  if (event.kind != EventKind::background) ++foreground_;
  const Entry entry{time, (static_cast<std::uint64_t>(turn) << turn_shift) | scheduled_++, &event};
  if (time - last_taken_ > imminent_within || imminent_.size() == most_imminent) {
    return add_to_heap(entry);
  }
  event.state_ = Event::State::imminent;
  Entry* hole = &imminent_.emplace_back();
  for (const Entry* first = &imminent_.front(); hole != first && entry.is_before(hole[-1]);
       --hole) {
    *hole = hole[-1];
  }
  *hole = entry;
}

[[gnu::noinline]] void EventQueue::cancel(EventHandle handle) {
  if (!is_waiting(handle)) return;
  Event& event = *handle.event;
  if (event.state_ == Event::State::in_heap) {
    remove_from_heap(event.heap_index_);
  } else if (event.state_ == Event::State::imminent) {
    imminent_.erase(std::ranges::find(imminent_, &event, &Entry::event));
  }
  if (event.state_ != Event::State::parked) park(event);
  recycle(event);
}

void EventQueue::cancel_timers_of(NodeId node) {
  for (const auto& event : events_) {
    if (event->state_ != Event::State::free && event->node == node &&
        event->kind != EventKind::arrival) {
      cancel({event.get(), event->generation_});
    }
  }
}

EventQueue::Due EventQueue::take() {
  const bool is_from_heap = is_heap_next();
  const Entry entry = is_from_heap ? heap_.front() : imminent_.front();
  if (is_from_heap) {
    remove_from_heap(0);
  } else {
    imminent_.pop_front();
  }
  park(*entry.event);
  last_taken_ = entry.time;
  return {{entry.event, entry.event->generation_},
          entry.time,
          static_cast<Turn>(entry.order >> turn_shift)};
}

void EventQueue::park(Event& event) {
  event.state_ = Event::State::parked;
  if (event.kind != EventKind::background) --foreground_;
}

[[gnu::noinline]] void EventQueue::add_to_heap(const Entry& entry) {
  entry.event->state_ = Event::State::in_heap;
  heap_.emplace_back();
  settle(static_cast<std::uint32_t>(heap_.size() - 1), entry);
}

void EventQueue::remove_from_heap(std::uint32_t index) {
  const Entry last = heap_.back();
  heap_.pop_back();
  if (index < heap_.size()) settle(index, last);
}

// Moves the hole at `index` up or down to where `entry` belongs.
void EventQueue::settle(std::uint32_t index, Entry entry) {
  while (index > 0 && entry.is_before(heap_[(index - 1) / 2])) {
    put(index, heap_[(index - 1) / 2]);
    index = (index - 1) / 2;
  }
  for (std::uint32_t child = (2 * index) + 1; child < heap_.size(); child = (2 * index) + 1) {
    if (child + 1 < heap_.size() && heap_[child + 1].is_before(heap_[child])) ++child;
    if (!heap_[child].is_before(entry)) break;
    put(index, heap_[child]);
    index = child;
  }
  put(index, entry);
}

void EventQueue::put(std::uint32_t index, const Entry& entry) {
  heap_[index] = entry;
  entry.event->heap_index_ = index;
}

}  // namespace acklab::sim
