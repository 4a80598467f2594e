#include <algorithm>
#include <cstdlib>
#include <fstream>

#include <catch2/generators/catch_generators.hpp>
#include <fmt/format.h>

#include "core/scenario/library.hpp"
#include "core/scenario/settings/table.hpp"
#include "core/scenario/settings/unmodelled.hpp"
#include "tests/core/scenario/loading.hpp"

// The settings table, and the pages of the manual that must agree with it.
namespace acklab::scenario::testing {
namespace {

constexpr std::string_view introduction = R"(# Settings

Every setting of a [scenario](scenarios.md). `acklab show FILE` prints the values that a file ends up with, and where each
came from. A default is what holds when neither the [preset](scenarios.md#presets) nor the file says otherwise.

Settings of `[kafka]`, `[rabbitmq]` and `[sqs]` have the vendor's name, unit and default. One producer or consumer can have
a value of its own for any of them that is not marked *server-wide*.

This page is written from the settings table by `ACKLAB_UPDATE=1 build/bin/core_scenario_tests`.
)";

std::string_view section_of(const Setting& setting) {
  return setting.section() == setting.name ? "" : setting.section();
}

std::string row_of(const Setting& setting) {
  const std::size_t prefix = section_of(setting).empty() ? 0 : setting.section().size() + 1;
  std::string fallback = setting.fallback.empty() ? "" : fmt::format("`{}`", setting.fallback);
  if (!setting.librdkafka_fallback.empty()) {
    fallback += fmt::format("; librdkafka: `{}`", setting.librdkafka_fallback);
  }
  std::string meaning(setting.help());
  for (const std::string_view alias : setting.aliases) {
    meaning += fmt::format(" Also called `{}`.", alias.substr(prefix));
  }
  if (setting.server_wide) meaning += " *Server-wide.*";
  return fmt::format("| `{}` | {} | {} | {} |\n", setting.name.substr(prefix), fallback,
                     describe(setting.type), meaning);
}

std::string settings_page() {
  std::string page(introduction);
  std::vector<Setting> settings = all_settings();
  std::ranges::stable_partition(settings,
                                [](const Setting& setting) { return section_of(setting).empty(); });
  std::optional<std::string_view> section;
  for (const Setting& setting : settings) {
    if (section != section_of(setting)) {
      section = section_of(setting);
      page += section->empty() ? "\n## Top level\n" : fmt::format("\n## `[{}]`\n", *section);
      page += "\n| Key | Default | Takes | Meaning |\n|---|---|---|---|\n";
    }
    page += row_of(setting);
  }
  return page;
}

std::string page(const std::string& name) {
  return read_source(ACKLAB_SOURCE_DIR "/docs/" + name).text;
}

TEST_CASE("Each setting is declared once, with help and a default that it accepts") {
  for (const Setting& setting : all_settings()) {
    CAPTURE(setting.name);
    CHECK(find_setting(setting.name) == &setting);
    CHECK_FALSE(is_unmodelled(setting.name));
    CHECK(setting.help().ends_with('.'));
    CHECK(parse_value(setting.type, setting.fallback).fit == Fit::good);
    if (setting.librdkafka_fallback.empty()) continue;
    CHECK(parse_value(setting.type, setting.librdkafka_fallback).fit == Fit::good);
  }
}

TEST_CASE("What show prints can be given back to --set") {
  for (const char* broker : {"kafka", "rabbitmq", "sqs"}) {
    const std::string text =
        fmt::format("broker = '{}'\nconsumer = [{{ name = 'a' }}, {{ name = 'b' }}]", broker);
    const std::vector<SettingValue> shown = file_of(text).base.settings;
    LoadOptions options;
    for (const SettingValue& value : shown)
      options.overrides.push_back(value.key + "=" + value.value);
    const std::vector<SettingValue> again = file_of(text, options).base.settings;
    REQUIRE(again.size() == shown.size());
    for (std::size_t index = 0; index < shown.size(); ++index) {
      CHECK(again[index].value == shown[index].value);
    }
  }
}

TEST_CASE("docs/settings.md is current") {
  if (std::getenv("ACKLAB_UPDATE") != nullptr) {
    std::ofstream(ACKLAB_SOURCE_DIR "/docs/settings.md") << settings_page();
  }
  INFO("Run this test with ACKLAB_UPDATE=1 to write the page again.");
  CHECK((page("settings.md") == settings_page()));
}

TEST_CASE("The manual lists every field of the report") {
  const auto [lab, name] = GENERATE(table<Lab, const char*>(
      {{Lab::messaging, "commands.md"}, {Lab::batch, "batch.md"}, {Lab::lake, "lake.md"}}));
  const std::string text = page(name);
  for (const FieldInfo& info : report_fields) {
    CAPTURE(name, info.name);
    CHECK(&info_of(info.field) == &info);
    CHECK(has(text, fmt::format("`{}`", info.name)) >= info.is_in(lab));
  }
}

TEST_CASE("Every example in the manual loads") {
  constexpr std::string_view opening = "```toml\n";
  const std::string text = page(GENERATE("scenarios.md", "batch.md", "lake.md"));
  REQUIRE(has(text, opening));
  for (std::size_t at = text.find(opening); at != std::string::npos; at = text.find(opening, at)) {
    at += opening.size();
    CHECK(error_of(text.substr(at, text.find("```", at) - at)).empty());
  }
}

}  // namespace
}  // namespace acklab::scenario::testing
