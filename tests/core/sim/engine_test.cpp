#include <algorithm>
#include <functional>
#include <string>

#include <catch2/catch_test_macros.hpp>

#include "core/sim/simulation.hpp"

namespace acklab::sim {
namespace {

using Log = std::vector<std::string>;

constexpr Instant at(std::int64_t millis) {
  return {milliseconds(millis)};
}

// Two nodes that do what a test tells them, with a hop of 2 ms between them.
class Pair final : public Observer {
 public:
  struct Peer final : Process {
    void boot() override {
      ++boots;
      if (on_boot) on_boot();
    }
    void lose_memory() override {}

    std::function<void()> on_boot;
    int boots = 0;
  };

  explicit Pair(const std::vector<Fault>& faults = {}, std::optional<Instant> until = {})
      : simulation_(roster_, {1, {milliseconds(2), milliseconds(2)}, faults, until, 1000}) {
    simulation_.host({0}, sender);
    simulation_.host({1}, receiver);
    for (std::size_t position = 0; position < faults.size(); ++position)
      simulation_.plan_fault(position);
  }

  Node& a() { return simulation_.node({0}); }
  Node& b() { return simulation_.node({1}); }
  void note(const std::string& what) {
    log.push_back(what + '@' + std::to_string(simulation_.now().since_start.micros / 1000));
  }
  void send_at(std::int64_t millis, std::uint32_t subject, Site site = Site::publish) {
    simulation_.plan(at(millis), [this, subject, site] {
      a().send(site, Subject{subject}, b().lasting_port(*this),
               [subject](Pair& pair) { pair.note(std::to_string(subject)); });
    });
  }
  RunResult run() { return simulation_.run(*this, Keep::trace); }

  Peer sender;
  Peer receiver;
  Log log;

 private:
  bool observe(RecordId /*id*/, const Record& /*record*/) override { return true; }

  Roster roster_{{{"a", "a"}, {"b", "b"}}, {{"a", {0}}, {"b", {1}}}};
  Simulation simulation_;
};

Fault on_publish(Verb verb, std::uint32_t subject, std::vector<Attempt> attempts = {1}) {
  return {.verb = verb,
          .site = Site::publish,
          .subject = {subject},
          .attempts = std::move(attempts),
          .duration = milliseconds(10)};
}

Fault outage(Verb verb, std::int64_t from, std::int64_t length) {
  return {.verb = verb,
          .target = "b",
          .other_end = "a",
          .at = at(from),
          .duration = milliseconds(length)};
}

TEST_CASE("Time stops at forever, and never wraps") {
  CHECK(forever + forever == forever);
  CHECK(minutes(1) * (std::int64_t{1} << 62) == forever);
  CHECK(next_tick(at(1), milliseconds(3), at(5)) == at(7));
  CHECK(next_tick(at(1), milliseconds(3), at(7)) == at(7));
  CHECK(last_tick(at(1), milliseconds(3), at(6)) == at(4));
  CHECK(next_tick(at(1), milliseconds(3), never) == never);
}

TEST_CASE("Events come out by time, then by turn, then as they were queued, less those cancelled") {
  constexpr std::uint32_t count = 2000;
  EventQueue queue;
  std::vector<std::uint32_t> ran;
  std::vector<std::tuple<Instant, Turn, std::uint32_t>> expected;
  std::vector<EventHandle> cancelled;
  for (std::uint32_t number = 0; number < count; ++number) {
    const Luck luck = Luck(7).with(number);
    const Instant time{
        {static_cast<std::int64_t>(luck.below(std::uint64_t{1} << luck.with(1).below(40)))}};
    const Turn turn = luck.with(2).below(4) == 0 ? Turn::planned : Turn::ordinary;
    const EventHandle event =
        queue.make({}, EventKind::timer, {}, [&ran, number] { ran.push_back(number); });
    queue.queue(event, time, turn);
    if (luck.with(3).below(3) == 0) {
      cancelled.push_back(event);
    } else {
      expected.emplace_back(time, turn, number);
    }
  }
  for (const EventHandle event : cancelled) queue.cancel(event);
  while (!queue.is_empty()) {
    Event& event = *queue.take().handle.event;
    event.callback();
    queue.recycle(event);
  }
  std::ranges::sort(expected);
  CHECK(std::ranges::equal(ran, expected, {}, {},
                           [](const auto& entry) { return std::get<2>(entry); }));
}

TEST_CASE("A draw depends on its key alone, and hits about as often as its chance") {
  const Luck luck = Luck(1).with("producer");
  int hits = 0;
  for (std::uint32_t subject = 1; subject <= 20'000; ++subject) {
    hits += luck.with(Purpose::chance, {subject}, 1).hits({Chance::certain / 10}) ? 1 : 0;
  }
  CHECK((hits > 1850 && hits < 2150));
  const auto draw = [](Luck from, Attempt attempt) {
    return from.with(Purpose::latency, {5}, attempt).below(1'000'000);
  };
  CHECK(draw(luck, 1) == draw(Luck(1).with("producer"), 1));
  CHECK(draw(luck, 1) != draw(luck, 2));
  CHECK(draw(luck, 1) != draw(Luck(2).with("producer"), 1));
}

TEST_CASE("A drop takes one attempt of one subject, and the loss cites it") {
  Pair pair({on_publish(Verb::drop, 1, {2})});
  for (const std::int64_t millis : {1, 2, 3}) pair.send_at(millis, 1);
  const RunResult result = pair.run();
  CHECK(pair.log == Log{"1@3", "1@5"});
  const auto lost = std::ranges::find(result.trace, Code(EngineEvent::packet_lost), &Record::kind);
  REQUIRE(lost != result.trace.end());
  CHECK(result.trace.at(lost->reason.value).kind == EngineEvent::fault_struck);
  CHECK(result.points.size() == 3);
}

TEST_CASE("Later packets overtake a delayed one, and a fault that is never reached is reported") {
  Pair pair({on_publish(Verb::delay, 1), on_publish(Verb::drop, 9)});
  pair.send_at(1, 1);
  pair.send_at(2, 2);
  CHECK(pair.run().fault_struck == std::vector{true, false});
  CHECK(pair.log == Log{"2@4", "1@13"});
}

TEST_CASE("A crash voids the node's timers and loses what arrives while it is down") {
  Pair pair({outage(Verb::crash, 5, 10)});
  pair.receiver.on_boot = [&] { pair.b().after(milliseconds(8), [&] { pair.note("timer"); }); };
  pair.send_at(6, 1);
  pair.send_at(14, 2);
  pair.run();
  CHECK(pair.receiver.boots == 2);
  CHECK(pair.log == Log{"2@16", "timer@23"});
}

TEST_CASE("A pause holds timers and packets back, and loses none") {
  Pair pair({outage(Verb::pause, 5, 10)});
  pair.receiver.on_boot = [&] { pair.b().after(milliseconds(9), [&] { pair.note("timer"); }); };
  pair.send_at(6, 1);
  pair.run();
  CHECK(pair.receiver.boots == 1);
  CHECK(pair.log == Log{"1@15", "timer@15"});
}

TEST_CASE("A crash at a step runs none of the code after it") {
  Pair pair({{.verb = Verb::crash,
              .site = Site::after_effect,
              .subject = {1},
              .attempts = {1},
              .duration = milliseconds(10)}});
  pair.receiver.on_boot = [&] {
    pair.b().after(milliseconds(1), [&] {
      pair.b().step(Site::after_effect, Subject{1}, [&] { pair.note("after"); });
    });
  };
  pair.run();
  CHECK(pair.log == Log{"after@12"});
}

TEST_CASE("A cut loses packets, and protocol upkeep waits it out") {
  Pair pair({outage(Verb::cut, 5, 10)});
  pair.send_at(6, 1);
  pair.send_at(7, 2, Site::join);
  pair.send_at(20, 3);
  pair.run();
  CHECK(pair.log == Log{"2@17", "3@22"});
}

TEST_CASE("Few events that write ever more records use up the budget too") {
  Pair pair;
  std::function<void()> tick = [&] {
    for (int count = 0; count < 500; ++count) pair.a().record({.kind = EngineEvent::node_resumed});
    pair.a().after(milliseconds(1), [&] { tick(); });
  };
  pair.sender.on_boot = tick;
  const RunResult result = pair.run();
  CHECK(result.ending == Ending::out_of_events);
  CHECK(result.trace.size() == 20'001);  // 20 for each event of the budget, and the first
}

TEST_CASE("A run ends when it is idle, at its time, or at its budget") {
  std::function<void()> tick;
  const auto ticking = [&](std::optional<Instant> until) {
    Pair pair({}, until);
    tick = [&] { pair.a().after(milliseconds(1), [&] { tick(); }); };
    pair.sender.on_boot = tick;
    return pair.run().ending;
  };
  CHECK(ticking(at(50)) == Ending::time_up);
  CHECK(ticking({}) == Ending::out_of_events);

  Pair idle;
  Timer retention = idle.a().timer(at(5), [&] { idle.note("background"); }, EventKind::background);
  CHECK(idle.run().ending == Ending::idle);
  CHECK(idle.log.empty());
}

}  // namespace
}  // namespace acklab::sim
