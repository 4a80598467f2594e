#include "core/course/reading.hpp"

#include "core/scenario/spelling.hpp"

namespace acklab::course {

std::optional<scenario::Entry> take_entry(scenario::Table& table, std::string_view key) {
  const scenario::Entry* found = table.find(key);
  if (found == nullptr) return std::nullopt;
  scenario::Entry entry = *found;
  table.entries.erase(table.entries.begin() + (found - table.entries.data()));
  return entry;
}

scenario::Table parse_course_document(const scenario::SourceText& source) {
  scenario::Table root = scenario::parse_document(source);
  const auto format = take_entry(root, "format");
  if (!format) return root;
  const std::string written = scenario::join(format->items);
  if (scenario::parse_real(written) > course_format) {
    scenario::refuse(format->where, "scenario.file.newer_format", text::arg("format", written),
                     text::arg("known", course_format));
  }
  format->read(scenario::types::number(course_format, course_format));
  return root;
}

std::optional<std::string> take_written(scenario::Table& table, std::string_view key) {
  const std::optional<scenario::Entry> entry = take_entry(table, key);
  if (!entry) return std::nullopt;
  return entry->text_for(scenario::types::free_text());
}

std::string take_needed_word(scenario::Table& table, std::string_view key) {
  std::string word(scenario::trim(take_written(table, key).value_or("")));
  if (word.empty()) refuse(table.where, "challenges.file.needs_key", text::arg("key", key));
  return word;
}

std::optional<std::filesystem::path> subfolder_named(const std::filesystem::path& folder,
                                                     std::string_view name) {
  namespace fs = std::filesystem;
  std::error_code error;
  if (fs::is_directory(folder / name, error)) return folder / name;
  for (fs::directory_iterator at(folder, error), end; !error && at != end; at.increment(error)) {
    std::error_code unknown;
    if (scenario::same_name(at->path().filename().string(), name) && at->is_directory(unknown)) {
      return at->path();
    }
  }
  return std::nullopt;
}

}  // namespace acklab::course
