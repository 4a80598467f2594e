#include <map>
#include <set>

#include <catch2/catch_test_macros.hpp>

#include "core/analysis/timeline/markers.hpp"
#include "core/scenario/library.hpp"
#include "core/scenario/load.hpp"

namespace acklab::analysis {
namespace {

using messaging::Event;
using sim::EngineEvent;

template <typename Item>
std::vector<const Item*> pointers_to(const std::vector<Item>& items) {
  std::vector<const Item*> pointers;
  pointers.reserve(items.size());
  for (const Item& item : items) pointers.push_back(&item);
  return pointers;
}

struct Lanes {
  explicit Lanes(const scenario::SourceText& source, const scenario::LoadOptions& options = {}) {
    for (const scenario::Lane& lane : scenario::load(source, options).lanes) {
      runs.push_back(run(lane.scenario, sim::Keep::trace));
    }
    for (const Run& one : runs) timelines.push_back(fold_trace(one));
  }

  PlaybackClock clock() const { return PlaybackClock(pointers_to(timelines)); }

  std::vector<Run> runs;
  std::vector<Timeline> timelines;
};

Lanes demo(const std::string& broker = "kafka") {
  return Lanes(scenario::open_scenario("basics/three-faults"), {{"broker=" + broker}});
}

sim::Instant at_ms(std::int64_t count) {
  return {sim::milliseconds(count)};
}

sim::PlaceId first_place(const messaging::Topology& topology, messaging::PlaceKind kind) {
  const auto place = std::ranges::find(topology.places, kind, &messaging::Place::kind);
  return sim::PlaceId::at(static_cast<std::size_t>(place - topology.places.begin()));
}

constexpr const char* stormy = R"(
  workload = { messages = 12, keys = 3, every = "7ms", opening_balance = 50 }
  consumer.count = 2
  kafka = { "num.partitions" = 2, "default.replication.factor" = 2 }
  fault = [
    { drop = "publish", chance = 0.15 },
    { drop = "publish-ack", chance = 0.15 },
    { drop = "ack", chance = 0.15 },
    { crash = "consumer", step = "after-effect", message = 5 },
    { crash = "broker-1", at = "40ms" },
  ]
)";

void check_end_against_report(const Lanes& lanes) {
  for (std::size_t lane = 0; lane < lanes.runs.size(); ++lane) {
    const Timeline& timeline = lanes.timelines[lane];
    for (std::size_t group = 0; group < timeline.groups.size(); ++group) {
      CAPTURE(lane, group);
      const GroupReport& report = lanes.runs[lane].report.groups[group];
      const Tally& tally = timeline.groups[group].tally.at(timeline.end());
      CHECK(tally.total == report.total);
      CHECK(tally.overcharged == report.overcharged);
      CHECK(tally.undercharged == report.undercharged);
      CHECK(tally.lost == report.lost.size());
      CHECK(tally.duplicates == report.duplicates);
      CHECK(tally.order_breaks == report.order_breaks);
      CHECK(tally.redeliveries == report.redeliveries);
      CHECK(tally.stored_twice == report.stored_twice);
      if (const sim::PlaceId ids = lanes.runs[lane].topology.groups[group].dedup_table) {
        CHECK(timeline[ids].copies.alive_at(timeline.end()) == report.dedup_rows);
      }
      if (!report.effects) continue;
      MessageIds rows;
      for (std::size_t row = 0; row < timeline.groups[group].rows.size(); ++row) {
        rows.push_back(timeline.groups[group].rows[row].message);
      }
      CHECK(rows == *report.effects);
    }
  }
}

TEST_CASE("A debit that is made twice is counted by its size, as in the report") {
  const Lanes lanes({"debit.toml", R"(message = [{ id = 1, amount = -40 }]
                                      workload.messages = 1
                                      fault = [{ drop = "publish-ack", message = 1 }]
                                      lane = [{ name = "Appends" }])"});
  CHECK(lanes.runs.front().report.last_group().overcharged == 40);
  check_end_against_report(lanes);
}

// The plainest fold that there is, one record after another.
struct PlayThrough {
  void take(const sim::Record& record) {
    if (record.kind == Event::copy_stored || record.kind == Event::copy_replicated ||
        record.kind == Event::copy_moved_in) {
      copies[record.place].emplace_back(record.item, record.subject);
    } else if (record.kind == Event::copy_removed) {
      std::erase_if(copies[record.place],
                    [&](const auto& copy) { return copy.first == record.item; });
    } else if (record.kind == EngineEvent::packet_sent && record.subject) {
      flying.insert(record.item);
    } else if (record.kind == EngineEvent::packet_arrived ||
               record.kind == EngineEvent::packet_lost) {
      flying.erase(record.item);
    } else if (record.kind == EngineEvent::node_crashed) {
      down.insert(record.node);
    } else if (record.kind == EngineEvent::node_started) {
      down.erase(record.node);
    }
  }

  bool agrees_with(const Timeline& timeline, Cursor cursor) const {
    for (const auto& [place, held] : copies) {
      MessageIds expected;
      for (const auto& copy : held) expected.push_back(copy.second);
      MessageIds found;
      for (const std::size_t index : timeline[place].copies.oldest(cursor, 1000)) {
        found.push_back(timeline[place].copies[index].message);
      }
      if (found != expected) return false;
    }
    for (std::size_t node = 0; node < timeline.nodes.size(); ++node) {
      const bool is_down = timeline.nodes[node].life.at(cursor) == Life::down;
      if (is_down != down.contains(sim::NodeId::at(node))) return false;
    }
    return std::ssize(flying) ==
           std::ranges::count_if(timeline.flights.newest(cursor, 1000), [&](std::size_t index) {
             return timeline.flights[index].messages > 0;
           });
  }

  std::map<sim::PlaceId, std::vector<std::pair<std::uint32_t, MessageId>>> copies;
  std::set<std::uint32_t> flying;
  std::set<sim::NodeId> down;
};

TEST_CASE("Lifetimes finds the oldest and newest that are alive at any cursor") {
  Lifetimes lifetimes;
  for (std::uint32_t index = 0; index < 5; ++index) lifetimes.begin_one({index + 1});
  lifetimes.end_one(3, {6});
  lifetimes.end_one(0, {7});
  lifetimes.seal();
  using Indices = std::vector<std::size_t>;
  CHECK(lifetimes.oldest({0}, 9).empty());
  CHECK(lifetimes.newest({3}, 2) == Indices{1, 2});
  CHECK(lifetimes.newest({6}, 2) == Indices{2, 4});
  CHECK(lifetimes.oldest({6}, 2) == Indices{0, 1});
  CHECK(lifetimes.oldest({7}, 9) == Indices{1, 2, 4});
  CHECK(lifetimes.alive_at({7}) == 3);
  CHECK(lifetimes.peak() == 5);
}

TEST_CASE("The timeline ends as the report does, for every bundled scenario") {
  for (const scenario::SourceText& source : scenario::bundled_scenarios()) {
    CAPTURE(source.name);
    check_end_against_report(Lanes(source));
  }
}

TEST_CASE("Under random faults, seeking equals playing through and ends as the report does") {
  int seed = 0;
  for (const std::string broker : {"kafka", "rabbitmq", "sqs"}) {
    for (const std::string handler : {"append", "dedup", "overwrite", "balance", "charge"}) {
      CAPTURE(broker, handler);
      const Lanes lanes({"stormy", stormy}, {{"broker=" + broker, "consumer.handler=" + handler,
                                              "seed=" + std::to_string(++seed)}});
      check_end_against_report(lanes);
      for (const Timeline& timeline : lanes.timelines) {
        PlayThrough played;
        Cursor cursor{0};
        for (; cursor <= timeline.end(); ++cursor.value) {
          played.take(timeline[cursor]);
          if (!played.agrees_with(timeline, cursor)) break;
        }
        CHECK(cursor.value == timeline.trace.size());
      }
    }
  }
}

TEST_CASE("A queue's copy is checked out while its consumer handles it") {
  const Lanes lanes = demo("rabbitmq");
  const Timeline& timeline = lanes.timelines[1];
  const messaging::Topology& topology = lanes.runs[1].topology;
  const sim::NodeId consumer = topology.cast.nodes_of(scenario::Role::consumer).front();
  const auto& copies = timeline[first_place(topology, messaging::PlaceKind::queue)].copies;

  const Cursor working = timeline.cursor_at(at_ms(8));
  REQUIRE(copies[0].checkout_at(working) != nullptr);
  CHECK(copies[0].checkout_at(working)->holder == consumer);
  CHECK(timeline[consumer].handling.alive_at(working) == 1);
  const Cursor done = timeline.cursor_at(at_ms(50));
  CHECK(copies.alive_at(done) == 0);
  CHECK(timeline[consumer].handling.alive_at(done) == 0);
}

TEST_CASE("A failover moves the leader, and a late consumer has not started before its time") {
  const Lanes lanes({"failover", R"(
    consumer.start = "200ms"
    kafka."default.replication.factor" = 2
    fault = [{ cut = ["broker-1", "broker-2"], at = "5s", for = "1s" },
             { crash = "broker-1", at = "10s", down = "forever" }]
    message = [{ id = 5, at = "60s" }]
  )"});
  const Timeline& timeline = lanes.timelines[1];
  const messaging::Topology& topology = lanes.runs[1].topology;
  const sim::PlaceId first = first_place(topology, messaging::PlaceKind::log);
  const Cursor settled = timeline.cursor_at(at_ms(5500));
  CHECK(timeline[first].leader.at(settled) == first);
  CHECK(timeline[first].high_watermark.at(settled) == 4);
  CHECK(timeline[first].committed.at({0}).at(settled) == 4);
  CHECK(timeline.cuts.alive_at(settled) == 1);
  CHECK(timeline.cuts.alive_at(timeline.end()) == 0);
  const sim::PlaceId last_leader = timeline[first].leader.at(timeline.end());
  CHECK(topology.cast.roster[topology[last_leader].host].name == "broker-2");

  const sim::NodeId consumer = topology.cast.nodes_of(scenario::Role::consumer).front();
  CHECK(timeline[consumer].life.at(timeline.cursor_at(at_ms(100))) == Life::not_started);
  CHECK(timeline[consumer].life.at(settled) == Life::up);
}

TEST_CASE("The demo plays in about half a minute, and every hop can be watched") {
  const Lanes lanes = demo();
  const PlaybackClock clock = lanes.clock();
  CHECK(clock.length().count() >= 25);
  CHECK(clock.length().count() <= 35);
  for (const Timeline& timeline : lanes.timelines) {
    for (std::size_t index = 0; index < timeline.flights.size(); ++index) {
      const Flight& flight = timeline.flights[index];
      if (!is_watched(flight) || flight.lost) continue;
      CHECK((clock.position_of(flight.ends) - clock.position_of(flight.sent)).count() > 0.4);
    }
  }
}

TEST_CASE("The clock never runs back, and steps land exactly") {
  const PlaybackClock clock = demo().clock();
  for (sim::Instant beat; beat < clock.end(); beat = clock.beat_after(beat)) {
    const sim::Instant next = clock.beat_after(beat);
    const PlayTime middle = (clock.position_of(beat) + clock.position_of(next)) / 2;
    CHECK(clock.beat_before(next) == beat);
    CHECK(clock.instant_at(clock.position_of(beat)) == beat);
    CHECK((beat <= clock.instant_at(middle) && clock.instant_at(middle) < next));
  }
}

TEST_CASE("Time folds only where every lane is idle, and says what was awaited") {
  const Lanes lanes = demo();
  const PlaybackClock clock = lanes.clock();
  std::set<std::uint8_t> awaited;
  for (const Fold& fold : clock.folds()) {
    for (const Timeline& timeline : lanes.timelines) {
      const auto next = std::ranges::upper_bound(timeline.beats, fold.from);
      CHECK((next == timeline.beats.end() || *next >= fold.until));
    }
    REQUIRE(fold.ended_by);
    awaited.insert(lanes.timelines[fold.lane][fold.ended_by].kind.number());
  }
  CHECK(awaited.contains(sim::Code(Event::problem).number()));
  CHECK(awaited.contains(sim::Code(Event::member_removed).number()));
}

TEST_CASE("A fault that strikes all lanes at once is marked once") {
  const Lanes lanes = demo();
  const std::vector<Marker> markers = find_markers(pointers_to(lanes.runs), lanes.clock());
  CHECK(std::ranges::is_sorted(markers, {}, &Marker::time));
  CHECK(std::ranges::count_if(markers, [](const Marker& marker) {
          return !marker.anomaly && marker.message == MessageId{2};
        }) == 1);
  CHECK(std::ranges::count(markers, AnomalyKind::duplicate, &Marker::anomaly) == 2);
}

}  // namespace
}  // namespace acklab::analysis
