#include "core/sim/event_queue.hpp"

namespace acklab::sim {

Event& EventQueue::allocate() {
  if (free_.empty()) free_.push_back(events_.emplace_back(std::make_unique<Event>()).get());
  Event& event = *free_.back();
  free_.pop_back();
  event.state_ = Event::State::parked;
  return event;
}

void EventQueue::queue(EventHandle handle, Instant time, Turn turn) {
  if (time == never) {
    recycle(*handle.event);
    return;
  }
  handle.event->state_ = Event::State::queued;
  if (handle.event->kind != EventKind::background) ++foreground_;
  const std::uint64_t order = (static_cast<std::uint64_t>(turn) << turn_shift) | scheduled_++;
  heap_.emplace_back();
  settle(static_cast<std::uint32_t>(heap_.size() - 1), {time, order, handle.event});
}

void EventQueue::cancel(EventHandle handle) {
  if (!is_waiting(handle)) return;
  if (handle.event->state_ == Event::State::queued) remove(handle.event->heap_index_);
  recycle(*handle.event);
}

void EventQueue::cancel_timers_of(NodeId node) {
  for (const auto& event : events_) {
    if (event->state_ != Event::State::free && event->node == node &&
        event->kind != EventKind::arrival) {
      cancel({event.get(), event->generation_});
    }
  }
}

EventHandle EventQueue::take() {
  Event* event = heap_.front().event;
  remove(0);
  return {event, event->generation_};
}

void EventQueue::recycle(Event& event) {
  event.state_ = Event::State::free;
  ++event.generation_;
  event.callback.clear();
  free_.push_back(&event);
}

void EventQueue::remove(std::uint32_t index) {
  Event& event = *heap_[index].event;
  event.state_ = Event::State::parked;
  if (event.kind != EventKind::background) --foreground_;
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
