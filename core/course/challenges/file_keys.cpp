#include "core/course/challenges/file_keys.hpp"

#include "core/course/reading.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::course {

scenario::Table parse_challenge_document(const scenario::SourceText& source) {
  scenario::Table root = parse_document(source);
  take_course_format(root);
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

}  // namespace acklab::course
