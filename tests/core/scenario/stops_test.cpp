#include <string>

#include <catch2/catch_test_macros.hpp>

#include "core/scenario/dates.hpp"
#include "core/scenario/editing/edits.hpp"
#include "tests/core/scenario/loading.hpp"

namespace acklab::scenario::testing {
namespace {

std::string two_drops() {
  return R"([[fault]]
drop = "publish"
message = 1
[[fault]]
drop = "ack"
message = 2
)";
}

std::string named_lanes() {
  return "[[lane]]\nname = 'A'\n[[lane]]\nname = 'B'\n[[lane]]\nname = 'C'\n";
}

std::string stop_with(const std::string& keys) {
  return "[[stop]]\n" + keys + "\ncaption = 'Look'\n";
}

TEST_CASE("A stop is at a time, a fault, the first anomaly or the end", "[stops]") {
  const std::vector<TalkStop> stops =
      file_of(two_drops() + stop_with("at = 'Start'") + stop_with("at = '1.5 s'\nmessage = 3") +
              stop_with("fault = 2\nlane = 'At least once'") +
              stop_with("at = 'first_anomaly'\nreveal = true\nlane = 3") +
              "[[STOP]]\r\nAt = ' end '\r\ncaption = ' Selesai — 終 '\r\n")
          .stops;
  REQUIRE(stops.size() == 5);
  CHECK((stops[0].at == StopAt::time && stops[0].time == sim::Instant{} && !stops[0].reveals));
  CHECK(stops[1].time == sim::Instant{sim::Duration{1'500'000}});
  CHECK(stops[1].subject.value == 3);
  CHECK((stops[2].at == StopAt::fault && stops[2].fault == 1 && stops[2].lane == 1U));
  CHECK((stops[3].at == StopAt::first_anomaly && stops[3].reveals && stops[3].lane == 2U));
  CHECK((stops[4].at == StopAt::end && !stops[4].lane && !stops[4].subject));
  CHECK(stops[4].caption == "Selesai — 終");
}

TEST_CASE("The data labs have stops too", "[stops]") {
  const TalkStop batch =
      file_of("lab = 'batch'\n" + stop_with("at = 'end'\ndate = '2026-01-10'\nlane = 'upsert'"))
          .stops.at(0);
  CHECK(batch.subject == parse_date("2026-01-10"));
  CHECK(batch.lane == 2U);
  CHECK(file_of("lab = 'lake'\n" + stop_with("at = 'end'")).stops.size() == 1);
  check_refusals({{"lab = 'lake'\n" + stop_with("at = 'end'\nmessage = 1"), 4, "unknown key"},
                  {"lab = 'batch'\n" + stop_with("at = 'end'\ndate = 'soon'"), 4, "a date"}});
}

TEST_CASE("A bad stop is refused at its line", "[stops]") {
  check_refusals({{stop_with(""), 7, "either at"},
                  {stop_with("at = 'end'\nfault = 1"), 7, "not both"},
                  {stop_with("at = 'later'"), 8, "not \"later\""},
                  {stop_with("at = 5"), 8, "with its unit"},
                  {stop_with("fault = 3"), 8, "the plan has 2"},
                  {stop_with("fault = 0"), 8, "from 1"},
                  {stop_with("fault = 1\nlane = 'exactly one'"), 9, "mean \"exactly-once\""},
                  {stop_with("fault = 1\nlane = 4"), 9, "from 1 to 3"},
                  {stop_with("fault = 1\nreveal = 'soon'"), 9, "true or false"},
                  {stop_with("fault = 1\nrevael = true"), 9, "mean \"reveal\""},
                  {"[[stop]]\nat = 'end'\ncaption = ' '", 7, "needs a caption"},
                  {"[[stop]]\nat = 'end'\ncaption = '" + std::string(301, 'a') + "'", 9, "300"}},
                 two_drops());
  std::string many;
  for (int count = 0; count <= most_stops; ++count) many += stop_with("at = 'end'");
  CHECK(has(error_of(many), "100 [[stop]]"));
  CHECK(has(error_of("", {{"stop.at=end"}}), "written in its file"));
}

TEST_CASE("A smaller workload does not make a stop bad", "[stops]") {
  CHECK(error_of(stop_with("at = 'end'\nmessage = 5"), {{"workload.messages=2"}}).empty());
}

TEST_CASE("What an edit adds goes before the stops", "[stops]") {
  const std::string stops = stop_with("at = 'end'");
  SourceText source = with_settings({"s.toml", "seed = 2\n\n" + stops}, "", {"consumer.count=2"});
  source = with_fault(source, scenario_of(two_drops()).faults.front());
  source = with_lane(source, "Mine", "");
  CHECK(source.text.ends_with(stops));
  CHECK(load(source).lanes.size() == 4);
}

TEST_CASE("Stops follow their faults when one is removed", "[stops]") {
  const SourceText source{"s.toml", two_drops() + stop_with("fault = 1") +
                                        stop_with("fault = 2 # the ack") + stop_with("at = 'end'")};
  const SourceText edited = without_fault(source, 0);
  const std::vector<TalkStop> stops = load(edited).stops;
  REQUIRE(stops.size() == 2);
  CHECK((stops[0].at == StopAt::fault && stops[0].fault == 0));
  CHECK(has(edited.text, "fault = 1 # the ack"));
  CHECK(load(without_fault(edited, 0)).stops.size() == 1);

  const std::string clients =
      "[[consumer]]\nname = 'a'\n[[consumer]]\nname = 'b'\n"
      "[[fault]]\ncrash = 'a'\nat = '1s'\n[[fault]]\ncrash = 'b'\nat = '2s'\n";
  CHECK(load(without_client({"s.toml", clients + stop_with("fault = 2")}, Client::consumer, "a"))
            .stops.at(0)
            .fault == 0);
}

TEST_CASE("Stops follow their lanes when one is renamed, removed or written out", "[stops]") {
  const SourceText source{"s.toml", named_lanes() + stop_with("at = 'end'\nlane = 'b'") +
                                        stop_with("at = 'end'\nlane = 3")};
  CHECK(load(with_lane_renamed(source, "B", "Best")).stops[0].lane == 1U);
  const std::vector<TalkStop> without_a = load(without_lane(source, "A")).stops;
  CHECK((without_a[0].lane == 0U && without_a[1].lane == 1U));
  const std::vector<TalkStop> without_b = load(without_lane(source, "B")).stops;
  CHECK((!without_b[0].lane && without_b[1].lane == 1U));

  const SourceText implied{"s.toml",
                           "lab = 'batch'\n" + stop_with("at = 'end'\nlane = 'replace-partition'")};
  CHECK(load(with_lane(implied, "Mine", "")).stops[0].lane == 1U);
}

}  // namespace
}  // namespace acklab::scenario::testing
