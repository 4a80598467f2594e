#include <catch2/generators/catch_generators.hpp>

#include "core/scenario/library.hpp"
#include "tests/core/scenario/loading.hpp"
#include "tests/temporary_folder.hpp"

// Files as editors, word processors and web pages leave them.
namespace acklab::scenario::testing {
namespace {

using acklab::testing::TemporaryFolder;

Scenario scenario_in(const TemporaryFolder& folder, std::string_view text) {
  return load(open_scenario(folder.write("é s.TOML", text))).base.scenario;
}

std::string error_in(const TemporaryFolder& folder, std::string_view text) {
  try {
    scenario_in(folder, text);
  } catch (const BadInput& error) {
    return error.what();
  }
  return {};
}

TEST_CASE("A scenario reads the same with other line ends, letter case and spaces") {
  const Scenario scenario = scenario_of(GENERATE(
      "\xEF\xBB\xBFWorkload.Every = '1.5 S'\r\n[[FAULT]]\r\nDrop = 'ACK'\r\nchance = '10%'",
      "workload.every = '1.5\u00A0s'\nfault = [{ drop = 'ack\u00A0', chance = '10\u202F% ' }]"));
  CHECK(scenario.workload.phases.at(0).every == sim::milliseconds(1500));
  CHECK(scenario.faults.at(0).site == sim::Site::ack);
  CHECK(scenario.faults.at(0).chance->parts == sim::Chance::certain / 10);
}

TEST_CASE("A point between thousands is never taken for a decimal point") {
  check_refusals({
      {"workload.messages = 1.000", 1, R"(not "1.000")"},
      {"title = 'é'\nworkload = { amount = -250.000 }", 2, R"(not "-250.000")"},
      {"workload.amount = 1.250.000", 1, "no mark between thousands"},
  });
  CHECK(scenario_of("workload.messages = 2.0").workload.size() == 2);
  CHECK(scenario_of("workload.amount = 1.5e3").workload.amount == 1500);
  CHECK(error_of("[[fault]]\ndrop = 'ack'\nchance = 1.000").empty());
}

TEST_CASE("A character that passes for another is named") {
  check_refusals({
      {"\u200Bseed = 2", 1, "invisible character"},
      {"workload.amount = −5", 1, "long dash"},
      {"semantics = 'at–most–once'", 1, "long dash"},
      {R"(source = "C:\Users\a.csv")", 1, "backslash"},
      {R"(source = "data\orders.csv")", 1, "backslash"},
  });
  const auto properties = [](const char* text) {
    return LoadOptions{{}, {{"c.properties", text}}};
  };
  CHECK(has(file_of("", properties("linger.ms\u00A0=1")).warnings.at(0), "no-break space"));
  CHECK(has(error_of("", properties("acks=“1”")), "curly quote"));
}

TEST_CASE("A setting of the whole file that is written under a table is sent to the top") {
  for (const char* table : {"[workload]", "[expect]", "[[fault]]", "[[consumer]]"})
    CHECK(has(error_of(std::string(table) + "\nseed = 3"), "own seed goes above its first"));
}

TEST_CASE("Lua and SQL read the same however they were saved, or are refused") {
  const TemporaryFolder folder;
  const std::string lua = "consumer.handler = 'dír/M.LUA'";
  const std::string sql = "lab = 'batch'\njob.sql = 'dír/M.SQL'";
  const auto save = [&](std::string_view code) {
    folder.write("dír/M.LUA", code);
    folder.write("dír/M.SQL", code);
  };
  for (const char* code : {"\xEF\xBB\xBF-- é\r\nx\r\n", "-- é\rx\r"}) {
    save(code);
    CHECK(scenario_in(folder, lua).consumers.at(0).script->text == "-- é\nx\n");
    CHECK(scenario_in(folder, sql).batch.job.sql == "-- é\nx\n");
  }
  save("\nx = 'caf\xE9'");
  CHECK(has(error_in(folder, lua), "M.LUA:2: this line is not UTF-8"));
  CHECK(has(error_in(folder, sql), "M.SQL:2: this line is not UTF-8"));
  save(std::string_view("\xFF\xFEx\0", 4));
  CHECK(has(error_in(folder, lua), "UTF-16"));
  CHECK(has(error_in(folder, sql), "UTF-16"));
}

TEST_CASE("A file that is named as Windows would find it is pointed out") {
  const TemporaryFolder folder;
  for (const char* name : {"Mine.lua", "other.lua.txt", "a/new.lua", "a/new.sql"})
    folder.write(name, "x");
  CHECK(has(error_in(folder, "consumer.handler = 'mine.lua'"), R"(did you mean "Mine.lua")"));
  CHECK(has(error_in(folder, "consumer.handler = 'other.lua'"), R"(mean "other.lua.txt")"));
  for (const char* text : {R"(consumer.handler = 'a\new.lua')", R"(consumer.handler = "a\new.lua")",
                           "lab = 'batch'\njob.sql = \"a\\new.sql\""}) {
    CHECK(has(error_in(folder, text), "/ in place of each backslash"));
  }
  CHECK(open_scenario("HEALTHY.TOML").text == open_scenario("healthy").text);
}

}  // namespace
}  // namespace acklab::scenario::testing
