#pragma once

#include <optional>
#include <string_view>

#include "core/scenario/reading/document.hpp"

// What the readers of the course's files share.
namespace acklab::course {

inline constexpr int course_format = 1;

// Removes that entry from the table, if it is there.
std::optional<scenario::Entry> take_entry(scenario::Table& table, std::string_view key);

// Removes `format`, and refuses a newer one by name.
void take_course_format(scenario::Table& root);

}  // namespace acklab::course
