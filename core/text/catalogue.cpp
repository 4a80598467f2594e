#include "core/text/catalogue.hpp"

#include <algorithm>
#include <atomic>
#include <map>
#include <mutex>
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

void flatten(const toml::table& table, std::string_view prefix, Entries& entries) {
  for (const auto& [name, node] : table) {
    const std::string key = fmt::format("{}.{}", prefix, name.str());
    if (const toml::table* inner = node.as_table()) {
      flatten(*inner, key, entries);
    } else {
      entries[key] = node.value_or(std::string());
    }
  }
}

std::string_view before_dot(std::string_view name) {
  return name.substr(0, name.find('.'));
}

// Parsed when it is first asked for, so a command pays only for the files that it speaks from.
class CatalogueFile {
 public:
  CatalogueFile(std::string_view name, const EmbeddedFile& file) : name_(name), file_(file) {}

  const Entries& entries() const {
    std::call_once(parsed_,
                   [this] { flatten(toml::parse(file_.content, file_.path), name_, entries_); });
    return entries_;
  }

 private:
  std::string_view name_;
  EmbeddedFile file_;
  mutable std::once_flag parsed_;
  mutable Entries entries_;
};

using CatalogueFiles = std::map<std::string_view, CatalogueFile>;

const CatalogueFiles& files_of(Language language) {
  static const auto files = [] {
    std::array<CatalogueFiles, all_languages.size()> sorted;
    for (const EmbeddedFile& file : embedded::catalogues()) {
      const std::size_t slash = file.path.find('/');
      const auto place =
          std::ranges::find(language_codes, file.path.substr(0, slash)) - language_codes.begin();
      const std::string_view name = before_dot(file.path.substr(slash + 1));
      sorted.at(static_cast<std::size_t>(place)).try_emplace(name, name, file);
    }
    return sorted;
  }();
  return files.at(static_cast<std::size_t>(language));
}

const std::string* entry_in(Language language, std::string_view key) {
  const CatalogueFiles& files = files_of(language);
  const auto file = files.find(before_dot(key));
  if (file == files.end()) return nullptr;
  const Entries& entries = file->second.entries();
  const auto found = entries.find(key);
  return found == entries.end() ? nullptr : &found->second;
}

std::atomic<Language> spoken = Language::english;

}  // namespace

void use_language(Language language) {
  spoken = language;
}

Language language() {
  return spoken;
}

std::string_view phrase_in(Language language, std::string_view key) {
  const std::string* entry = entry_in(language, key);
  if (entry == nullptr) entry = entry_in(Language::english, key);
  if (entry == nullptr) throw std::logic_error(fmt::format("no text for {}", key));
  return *entry;
}

std::string_view phrase(std::string_view key) {
  return phrase_in(spoken, key);
}

bool has_phrase(std::string_view key) {
  return entry_in(Language::english, key) != nullptr;
}

std::vector<std::string_view> keys_in(Language language, std::string_view file) {
  std::vector<std::string_view> keys;
  for (const auto& [name, catalogue] : files_of(language)) {
    if (!file.empty() && name != file) continue;
    for (const auto& entry : catalogue.entries()) keys.emplace_back(entry.first);
  }
  return keys;
}

std::vector<std::string_view> all_keys() {
  return keys_in(Language::english);
}

std::string fill(std::string_view key, fmt::format_args fields) {
  return fmt::vformat(phrase(key), fields);
}

}  // namespace acklab::text
