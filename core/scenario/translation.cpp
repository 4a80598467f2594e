#include "core/scenario/translation.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "core/scenario/editing/toml_text.hpp"
#include "core/scenario/embedded.hpp"
#include "core/scenario/load.hpp"
#include "core/scenario/spelling.hpp"
#include "core/text/language.hpp"
#include "core/text/toml.hpp"

namespace acklab::scenario {
namespace {

using Wording = std::map<std::string, std::string>;  // by the English
using Wordings = std::map<std::string, Wording>;     // by "id/basics/three-faults"

const Wordings& bundled_wordings() {
  static const Wordings wordings = [] {
    Wordings read;
    for (const text::EmbeddedFile& file : embedded::scenario_translations()) {
      const std::string folder(file.path.substr(0, file.path.find('/') + 1));
      for (const auto& [name, texts] : toml::parse(file.content, file.path)) {
        Wording& wording = read[folder + std::string(name.str())];
        for (const auto& [english, words] : *texts.as_table()) {
          wording.emplace(english.str(), words.value_or(std::string()));
        }
      }
    }
    return read;
  }();
  return wordings;
}

// Where the file has text for people to read, from the last to the first.
std::vector<Span> worded_spans(std::string_view file) {
  const Scope root = outline_of(file);
  std::vector<Span> spans;
  const auto add = [&](const Scope& scope, std::string_view key) {
    if (const Pair* pair = scope.find(key)) spans.push_back(pair->value);
  };
  add(root, "title");
  add(root, "description");
  for (const Scope* lane : root.all("lane")) add(*lane, "name");
  for (const Scope* stop : root.all("stop")) {
    add(*stop, "caption");
    add(*stop, "lane");
  }
  std::ranges::sort(spans, std::greater(), &Span::begin);
  return spans;
}

std::string reworded(const std::string& name, std::string_view english, text::Language language) {
  std::string file(english);
  if (language == text::Language::english) return file;
  const auto wording = bundled_wordings().find(std::string(code_of(language)) + "/" + name);
  if (wording == bundled_wordings().end()) return file;
  for (const Span span : worded_spans(english)) {
    const std::size_t length = span.end - span.begin;
    const toml::table pair = toml::parse("text = " + file.substr(span.begin, length));
    const auto words = wording->second.find(pair["text"].value_or(std::string()));
    if (words != wording->second.end())
      file.replace(span.begin, length, toml_string(words->second));
  }
  return file;
}

// The name itself, and whatever English it is a translation of. All are folded.
std::set<std::string> meanings_of(std::string_view name) {
  std::set<std::string> meanings{fold(name)};
  const auto consider = [&](std::string_view english, std::string_view words) {
    if (words.size() == name.size() && same_name(words, name)) meanings.insert(fold(english));
  };
  for (const std::string_view key : text::keys_in(text::Language::english, "scenario")) {
    if (!key.starts_with("scenario.lane.")) continue;
    for (const text::Language language : text::all_languages) {
      consider(phrase_in(text::Language::english, key), phrase_in(language, key));
    }
  }
  for (const auto& [scenario, wording] : bundled_wordings()) {
    for (const auto& [english, words] : wording) consider(english, words);
  }
  return meanings;
}

}  // namespace

SourceText translated(SourceText source) {
  const std::span<const text::EmbeddedFile> bundled = embedded::scenarios();
  const std::string path = source.name + ".toml";
  const auto original = std::ranges::find(bundled, path, &text::EmbeddedFile::path);
  if (original == bundled.end() || !source.folder.empty()) return source;
  const bool is_unedited = std::ranges::any_of(text::all_languages, [&](text::Language language) {
    return source.text == reworded(source.name, original->content, language);
  });
  if (is_unedited) source.text = reworded(source.name, original->content, text::language());
  return source;
}

const Lane* lane_called(const ScenarioFile& file, std::string_view name) {
  for (const Lane& lane : file.lanes) {
    if (same_name(lane.name, name)) return &lane;
  }
  const std::set<std::string> wanted = meanings_of(trim(name));
  const auto is_wanted = [&](const std::string& meaning) { return wanted.contains(meaning); };
  for (const Lane& lane : file.lanes) {
    if (std::ranges::any_of(meanings_of(lane.name), is_wanted)) return &lane;
  }
  return nullptr;
}

}  // namespace acklab::scenario
