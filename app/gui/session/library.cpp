#include "app/gui/session/library.hpp"

#include <algorithm>

#include "core/scenario/library.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::gui {
namespace {

constexpr std::string_view demo_name = "basics/three-faults";

}  // namespace

std::vector<LibraryEntry> read_library() {
  std::vector<LibraryEntry> library;
  for (scenario::SourceText& source : scenario::bundled_scenarios()) {
    const scenario::Scenario base = scenario::load(source).base.scenario;
    LibraryEntry entry{.topic = source.name.substr(0, source.name.find('/')),
                       .title = base.title.empty() ? source.name : base.title,
                       .description = base.description};
    entry.words = scenario::fold(scenario::join(
        {source.name, entry.title, entry.description, std::string(spelling_of(base.broker))}, " "));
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
  return *std::ranges::find(sources, demo_name, &scenario::SourceText::name);
}

}  // namespace acklab::gui
