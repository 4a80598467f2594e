#include "app/gui/session/library.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/analysis/words.hpp"
#include "core/scenario/library.hpp"
#include "core/scenario/reading/assignments.hpp"
#include "core/scenario/reading/document.hpp"
#include "core/scenario/settings/table.hpp"
#include "core/scenario/spelling.hpp"
#include "core/scenario/translation.hpp"

namespace acklab::gui {
namespace {

constexpr std::string_view demo_name = "basics/three-faults";

std::string text_of(const scenario::Table& table, std::string_view key, const std::string& usual) {
  const scenario::Entry* entry = table.find(key);
  return entry == nullptr ? usual : scenario::join(entry->items);
}

std::string brokers_of(scenario::Table& file) {
  if (const scenario::Lab lab = scenario::lab_in(file); lab != scenario::Lab::messaging) {
    return text::say(fmt::format("labs.runs_on.{}", name_of(lab)));
  }
  const scenario::Setting& setting = *scenario::find_setting("broker");
  const std::string usual = text_of(file, "broker", std::string(setting.fallback));
  std::vector<scenario::Table> lanes = file.take_tables("lane");
  if (lanes.empty()) lanes.emplace_back();
  std::vector<std::string> names;
  for (const scenario::Table& lane : lanes) {
    const auto number = parse_value(setting.type, text_of(lane, "broker", usual)).value.number;
    const std::string name(
        analysis::broker_name(static_cast<scenario::BrokerKind>(number.value_or(0))));
    if (std::ranges::count(names, name) == 0) names.push_back(name);
  }
  return scenario::join(names);
}

}  // namespace

std::vector<LibraryEntry> read_library() {
  std::vector<LibraryEntry> library;
  for (scenario::SourceText& english : scenario::bundled_scenarios()) {
    scenario::SourceText source = scenario::translated(std::move(english));
    // Loading them all would take longer than a frame.
    scenario::Table file = scenario::parse_document(source);
    LibraryEntry entry{.topic = source.name.substr(0, source.name.find('/')),
                       .title = text_of(file, "title", source.name),
                       .description = text_of(file, "description", {}),
                       .brokers = brokers_of(file)};
    entry.words = scenario::fold(
        scenario::join({source.name, entry.title, entry.description, entry.brokers}, " "));
    entry.source = std::move(source);
    library.push_back(std::move(entry));
  }
  std::ranges::stable_sort(library, {}, [](const LibraryEntry& entry) {
    return std::tuple(!demo_name.starts_with(entry.topic), entry.topic,
                      entry.source.name != demo_name);
  });
  return library;
}

std::vector<const LibraryEntry*> search(const std::vector<LibraryEntry>& library,
                                        std::string_view query) {
  const std::vector<std::string> words = scenario::split(query, ' ');
  std::vector<const LibraryEntry*> found;
  for (const LibraryEntry& entry : library) {
    const auto is_there = [&](const std::string& word) {
      return entry.words.find(scenario::fold(word)) != std::string::npos;
    };
    if (std::ranges::all_of(words, is_there)) found.push_back(&entry);
  }
  return found;
}

scenario::SourceText demo_scenario() {
  std::vector<scenario::SourceText> sources = scenario::bundled_scenarios();
  return scenario::translated(*std::ranges::find(sources, demo_name, &scenario::SourceText::name));
}

}  // namespace acklab::gui
