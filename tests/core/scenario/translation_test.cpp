#include "core/scenario/translation.hpp"

#include <filesystem>
#include <map>
#include <set>
#include <string>

#include <catch2/catch_test_macros.hpp>

#include "core/scenario/library.hpp"
#include "core/scenario/load.hpp"
#include "core/text/toml.hpp"
#include "tests/speaking.hpp"

namespace acklab::scenario {
namespace {

using acklab::testing::Speaking;
using text::Language;

// All the translations into Indonesian, as one table.
toml::table written_translations() {
  toml::table all;
  for (const auto& file :
       std::filesystem::directory_iterator(ACKLAB_SOURCE_DIR "/assets/scenario_text/id")) {
    for (const auto& [name, texts] : toml::parse_file(file.path().string())) {
      all.insert(name, texts);
    }
  }
  return all;
}

// Changes each text for people in a scenario.
template <typename Change>
void reword(toml::table& file, const Change& change) {
  const auto change_in = [&](toml::table& table, std::string_view key) {
    if (auto* words = table[key].as_string()) *words = change(words->get());
  };
  change_in(file, "title");
  change_in(file, "description");
  for (const auto& [array, key] : {std::pair("lane", "name"), std::pair("stop", "caption")}) {
    if (toml::array* tables = file[array].as_array()) {
      for (toml::node& table : *tables) change_in(*table.as_table(), key);
    }
  }
}

TEST_CASE("Every text of every bundled scenario is translated, and nothing else changes") {
  const Speaking speaking(Language::indonesian);
  const toml::table translations = written_translations();
  const std::vector<SourceText> bundled = bundled_scenarios();
  CHECK(translations.size() == bundled.size());
  for (const SourceText& source : bundled) {
    CAPTURE(source.name);
    const toml::table* own = translations[source.name].as_table();
    REQUIRE(own != nullptr);
    std::set<std::string> used;
    toml::table expected = toml::parse(source.text);
    reword(expected, [&](const std::string& english) {
      CAPTURE(english);
      CHECK(own->contains(english));
      used.insert(english);
      return (*own)[english].value_or(english);
    });
    CHECK(own->size() == used.size());
    CHECK((toml::parse(translated(source).text) == expected));
  }
}

TEST_CASE("A bundled scenario follows the language both ways") {
  SourceText source = open_scenario("lost-ack");
  const std::string english = source.text;
  {
    const Speaking speaking(Language::indonesian);
    source = translated(source);
    CHECK(load(source).lanes.front().name == "Retry biasa");
    CHECK(translated(source).text == source.text);
  }
  CHECK(translated(source).text == english);
}

TEST_CASE("A user's copy of a bundled scenario, or an edit of it, is left alone") {
  const SourceText bundled = open_scenario("lost-ack");
  const Speaking speaking(Language::indonesian);
  for (const SourceText& own :
       {SourceText{"lost-ack.toml", bundled.text}, SourceText{bundled.name, bundled.text, "basics"},
        SourceText{bundled.name, bundled.text + "# mine\n"}}) {
    CHECK(translated(own).text == own.text);
  }
}

TEST_CASE("A lane answers to its name in either language") {
  for (const Language language : text::all_languages) {
    const Speaking speaking(language);
    const ScenarioFile bundled = load(translated(open_scenario("lost-ack")));
    CHECK(lane_called(bundled, "dedup-handler") == &bundled.lanes.back());
    CHECK(lane_called(bundled, " handler DEDUP") == &bundled.lanes.back());
    CHECK(lane_called(bundled, "Tanpa key") == nullptr);

    const ScenarioFile implied = load({"s.toml", "lab = 'batch'"});
    CHECK(lane_called(implied, "Replace the partition") == &implied.lanes.at(1));
    CHECK(lane_called(implied, "Ganti partition") == &implied.lanes.at(1));
  }
  const ScenarioFile both =
      load({"s.toml", "lane = [{ name = 'No key' }, { name = 'Tanpa key' }]"});
  CHECK(lane_called(both, "Tanpa key") == &both.lanes.back());
}

}  // namespace
}  // namespace acklab::scenario
