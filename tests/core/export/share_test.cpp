#include <random>

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "core/analysis/run.hpp"
#include "core/export/share/envelope.hpp"
#include "core/export/share/share_line.hpp"
#include "core/scenario/library.hpp"
#include "tests/temporary_folder.hpp"

namespace acklab::exports {
namespace {

using Catch::Matchers::ContainsSubstring;

constexpr std::string_view one_order = "id,date,product,qty,price\n1,2026-01-10,Kopi,2,15000\n";

std::string lost_ack_line() {
  return share_line({.source = scenario::open_scenario("lost-ack")});
}

// As another program might make one.
std::string line_with(const std::string& text, const std::string& file_name = {}) {
  const auto field = [](std::string_view bytes) {
    return std::to_string(bytes.size()) + ":" + std::string(bytes);
  };
  std::string bytes = "s" + field("theirs.toml") + field(text);
  if (!file_name.empty()) bytes += "f" + field(file_name) + field(one_order);
  return share::seal(bytes, "test");
}

std::string batch_from(const std::string& name) {
  return "lab = 'batch'\nsource = '" + name + "'\n";
}

}  // namespace

TEST_CASE("every bundled scenario comes back from its line, which a chat has room for", "[share]") {
  for (const scenario::SourceText& source : scenario::bundled_scenarios()) {
    CAPTURE(source.name);
    const std::string line = share_line({.source = source});
    CHECK(line.size() < 2000);
    CHECK(std::ranges::all_of(
        line, [](unsigned char letter) { return std::isalnum(letter) != 0 || letter == '-'; }));
    CHECK(open_share_line(line).source.text == source.text);
  }
}

TEST_CASE("a line carries files, settings and the lane, but no folder or password", "[share]") {
  const testing::TemporaryFolder folder;
  folder.write("data/orders.csv", one_order);
  const RunInputs batch = open_share_line(
      share_line({scenario::read_source(folder.write("mine.toml", batch_from("data/orders.csv"))),
                  {.overrides = {"job.retries=3"}}}));
  CHECK(batch.source.name == "mine.toml");
  REQUIRE(batch.source.kept.size() == 1);
  CHECK(*batch.source.kept.front().text == one_order);
  CHECK(load(batch.source, batch.options).base.setting("job.retries")->value == "3");

  const std::string line = share_line(
      {{"a.toml", "[kafka]\nssl.key.password = 'hunter2'\n[[lane]]\nname = 'Mine'\n"},
       {.overrides = {"kafka.ssl.keystore.password=hunter2"},
        .configs = {{"/home/me/client.properties", "acks=1\nssl.key.password=hunter2\n"}}},
       "Mine"});
  CHECK_THAT(share::unseal(line, "test"),
             !ContainsSubstring("hunter2") && !ContainsSubstring("/home"));
  const RunInputs kafka = open_share_line(line);
  CHECK(kafka.lane == "Mine");
  CHECK(load(kafka.source, kafka.options).base.setting("kafka.acks")->value == "1");
}

TEST_CASE("the line of format 1 still opens", "[share]") {
  const RunInputs inputs = open_share_line(
      scenario::read_source(ACKLAB_SOURCE_DIR "/tests/core/export/samples/share-1.txt").text);
  const scenario::Lane lane = load(inputs.source, inputs.options).base;
  CHECK(lane.scenario.title == "Shared orders");
  CHECK(lane.setting("job.write")->value == "upsert");
  CHECK(analysis::run(lane.scenario).report.number(scenario::Field::revenue) == 38'000);
}

TEST_CASE("a line is found in what a chat or a mail makes of it", "[share]") {
  const std::string line = lost_ack_line();
  const std::string text = open_share_line(line).source.text;
  for (const std::string_view joint : {"\n", "\r\n> ", " ", "\u200B", "\u00AD", "\\\n"}) {
    for (const std::size_t width : {3U, 72U}) {
      std::string wrapped;
      for (std::size_t at = 0; at < line.size(); at += width) {
        wrapped.append(line, at, width).append(joint);
      }
      CHECK(open_share_line("Try this with acklab: ```" + wrapped + "```thanks").source.text ==
            text);
    }
  }
  CHECK(open_share_line("“" + line + "”").source.text == text);
  CHECK(open_share_line(line + " and more words").source.text == text);
  CHECK(open_share_line(line.substr(0, 60) + "…\n" + line).source.text == text);
  CHECK_FALSE(has_share_line("acklab1-results.toml"));
}

TEST_CASE("a line that is not sound is refused with its cause", "[share]") {
  const std::string line = lost_ack_line();
  const auto refuses = [](const std::string& text, const std::string& cause) {
    CHECK_THROWS_WITH(open_share_line(text), ContainsSubstring(cause));
  };
  refuses("hello", "there is none");
  refuses(line.substr(0, 9), "cut short");
  refuses(line.substr(0, 112), "breaks off after 100 of");
  refuses("acklab2" + line.substr(7), "format 2");
  refuses("acklab1-99999999999999999999999-abc", "at most 100000 letters");
  refuses(share::seal("s9:short", "test"), "changed or missing");
  refuses(line_with("workload.messages = -1"), "theirs.toml:1");
  refuses(scenario::read_source(ACKLAB_SOURCE_DIR "/tests/core/export/samples/share-bomb.txt").text,
          "at most 1 MiB");
  CHECK_THROWS_WITH(share_line({.source = {"big.toml", std::string(share::most_bytes, '\n')}}),
                    ContainsSubstring("at most 1 MiB"));
}

TEST_CASE("a changed letter never gives another scenario", "[share]") {
  const std::string line = lost_ack_line();
  const std::string text = open_share_line(line).source.text;
  std::mt19937 random(7);
  int refused = 0;
  for (int round = 0; round < 40; ++round) {
    std::string changed = line;
    changed[random() % line.size()] = static_cast<char>('a' + random() % 26);
    try {
      const std::string opened = open_share_line(changed).source.text;
      CHECK(opened == text);
    } catch (const scenario::BadInput&) {
      ++refused;
    }
  }
  CHECK(refused > 30);
}

TEST_CASE("a pasted scenario reads no file, and names none outside its folder", "[share]") {
  const testing::TemporaryFolder folder;
  const std::string path = folder.write("orders.csv", one_order);
  CHECK_NOTHROW(scenario::load({"mine.toml", batch_from(path)}));
  CHECK_THROWS_AS(open_share_line(line_with(batch_from(path))), scenario::BadInput);
  CHECK_THROWS_AS(open_share_line(line_with(batch_from(std::filesystem::relative(path)))),
                  scenario::BadInput);
  for (const std::string& name : {path, std::string("../a.csv"), std::string("b/../../a.csv"),
                                  std::string(".config/a.csv")}) {
    CHECK_THROWS_WITH(open_share_line(line_with(batch_from(name), name)),
                      ContainsSubstring("its own folder"));
  }
  CHECK_THROWS_WITH(share_line({.source = {"mine.toml", batch_from(path)}}),
                    ContainsSubstring("its own folder"));
}

}  // namespace acklab::exports
