#include <algorithm>
#include <deque>
#include <set>
#include <string>
#include <utility>

#include <catch2/catch_test_macros.hpp>

#include "core/sim/attempt_counts.hpp"
#include "core/sim/event_queue.hpp"
#include "core/sim/few.hpp"
#include "core/sim/fifo.hpp"
#include "core/sim/luck.hpp"

// The engine's own containers, each against the standard one that it stands in for.
namespace acklab::sim {
namespace {

TEST_CASE("A Fifo holds what a deque would, whatever is done to it") {
  Fifo<std::string> fifo;
  std::deque<std::string> deque;
  for (std::uint64_t step = 0; step < 3000; ++step) {
    const Luck luck = Luck(11).with(step);
    const std::uint64_t choice = deque.empty() ? 0 : luck.below(8);
    if (choice < 4) {
      const std::string item = "too long to be stored in place " + std::to_string(step);
      fifo.push_back(item);
      deque.push_back(item);
    } else if (choice < 6) {
      fifo.pop_front();
      deque.pop_front();
    } else if (choice == 6) {
      fifo.pop_back();
      deque.pop_back();
    } else {
      const auto index = static_cast<std::ptrdiff_t>(luck.with(1).below(deque.size()));
      const auto next = fifo.erase(fifo.begin() + index);
      deque.erase(deque.begin() + index);
      REQUIRE(next - fifo.begin() == index);
    }
    REQUIRE((fifo.empty() == deque.empty() && std::ranges::equal(fifo, deque)));
  }
}

TEST_CASE("A Few keeps its items in order through a copy and a move, however many they are") {
  Few<std::string> few;
  std::vector<std::string> items;
  for (int count = 0; count < 7; ++count) {
    Few<std::string> copy = few;
    const Few<std::string> moved = std::move(copy);
    CHECK(std::ranges::equal(few, items));
    CHECK(std::ranges::equal(moved, items));
    few.push_back(items.emplace_back(std::to_string(count)));
    CHECK(moved.size() + 1 == few.size());
  }
}

TEST_CASE("Attempts are counted for each subject, past what a byte holds") {
  AttemptCounts counts;
  for (Attempt attempt = 1; attempt <= 600; ++attempt) {
    REQUIRE(counts.count({3}) == attempt);
    REQUIRE(counts.count({}) == attempt);
    REQUIRE(counts.count({attempt * 100}) == 1);
  }
}

TEST_CASE("Events stay in order when near and far ones are queued and cancelled as others run") {
  EventQueue queue;
  std::set<std::pair<Instant, std::size_t>> waiting;
  std::vector<std::pair<Instant, EventHandle>> made;
  Instant now;
  for (std::uint64_t step = 0; step < 5000; ++step) {
    const Luck luck = Luck(13).with(step);
    const std::uint64_t choice = waiting.empty() ? 0 : luck.below(8);
    if (choice < 4) {
      const Duration furthest = choice == 3 ? milliseconds(200) : milliseconds(3);
      const Instant time = now + luck.with(1).between({}, furthest);
      waiting.emplace(time, made.size());
      made.emplace_back(time, queue.make({}, EventKind::timer, {}, [] {}));
      queue.queue(made.back().second, time, Turn::ordinary);
    } else if (choice == 4) {
      const std::size_t number = made.size() - 1 - luck.with(1).below(std::min(made.size(), 20UL));
      const auto& [time, handle] = made[number];
      REQUIRE(EventQueue::is_waiting(handle) == (waiting.erase({time, number}) == 1));
      if (EventQueue::is_waiting(handle)) queue.cancel(handle);
    } else {
      const auto [time, number] = waiting.extract(waiting.begin()).value();
      const EventQueue::Due due = queue.take();
      REQUIRE((due.time == time && due.handle.event == made[number].second.event));
      queue.recycle(*due.handle.event);
      now = time;
    }
    REQUIRE(queue.is_empty() == waiting.empty());
  }
}

}  // namespace
}  // namespace acklab::sim
