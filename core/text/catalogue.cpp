#include "core/text/catalogue.hpp"

#include <atomic>
#include <map>
#include <stdexcept>

#include <fmt/format.h>

#include "core/text/embedded_file.hpp"
#include "core/text/language.hpp"
#include "core/text/toml.hpp"

namespace acklab::embedded {
std::span<const text::EmbeddedFile> catalogues();
}

namespace acklab::text {
namespace {

using Entries = std::map<std::string, std::string, std::less<>>;

void flatten(const toml::table& table, const std::string& prefix, Entries& entries) {
  for (const auto& [name, node] : table) {
    const std::string key = fmt::format("{}.{}", prefix, name.str());
    if (const toml::table* inner = node.as_table()) {
      flatten(*inner, key, entries);
    } else {
      entries[key] = node.value_or(std::string());
    }
  }
}

Entries read_language(std::string_view folder) {
  Entries entries;
  for (const EmbeddedFile& file : embedded::catalogues()) {
    if (!file.path.starts_with(folder)) continue;
    const std::string_view name = file.path.substr(folder.size());
    flatten(toml::parse(file.content, file.path), std::string(name.substr(0, name.find('.'))),
            entries);
  }
  return entries;
}

std::atomic<Language> spoken = Language::english;

const Entries& english() {
  static const Entries entries = read_language("en/");
  return entries;
}

}  // namespace

void use_language(Language language) {
  spoken = language;
}

Language language() {
  return spoken;
}

std::string_view phrase(std::string_view key) {
  if (spoken == Language::indonesian) {
    static const Entries indonesian = read_language("id/");
    if (const auto found = indonesian.find(key); found != indonesian.end()) return found->second;
  }
  const auto found = english().find(key);
  if (found == english().end()) throw std::logic_error(fmt::format("no text for {}", key));
  return found->second;
}

bool has_phrase(std::string_view key) {
  return english().contains(key);
}

std::vector<std::string_view> all_keys() {
  std::vector<std::string_view> keys;
  keys.reserve(english().size());
  for (const auto& entry : english()) keys.emplace_back(entry.first);
  return keys;
}

std::string fill(std::string_view key, fmt::format_args fields) {
  return fmt::vformat(phrase(key), fields);
}

}  // namespace acklab::text
