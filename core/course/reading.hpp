#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "core/scenario/reading/document.hpp"

// What the readers of the course's files share.
namespace acklab::course {

inline constexpr int course_format = 1;

// Removes that entry from the table, if it is there.
std::optional<scenario::Entry> take_entry(scenario::Table& table, std::string_view key);

// Without its `format`. A newer one is refused by name.
scenario::Table parse_course_document(const scenario::SourceText& source);

// Removes the key, and returns its text as written. None if it is not there.
std::optional<std::string> take_written(scenario::Table& table, std::string_view key);
// The same, trimmed, but refuses a table that lacks it.
std::string take_needed_word(scenario::Table& table, std::string_view key);

// The subfolder of that name, in any letter case. None if there is none.
std::optional<std::filesystem::path> subfolder_named(const std::filesystem::path& folder,
                                                     std::string_view name);

}  // namespace acklab::course
