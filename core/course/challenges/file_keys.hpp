#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/scenario/reading/document.hpp"

// What the files of challenges, hidden cases and submissions have in common.
namespace acklab::course {

// Without its `format`. A newer one is refused.
scenario::Table parse_challenge_document(const scenario::SourceText& source);

// Removes the key, and returns its text as written. None if it is not there.
std::optional<std::string> take_written(scenario::Table& table, std::string_view key);
// The same, trimmed, but refuses a table that lacks it.
std::string take_needed_word(scenario::Table& table, std::string_view key);

}  // namespace acklab::course
