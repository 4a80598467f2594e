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

void take_course_format(scenario::Table& root) {
  const auto format = take_entry(root, "format");
  if (!format) return;
  const std::string written = scenario::join(format->items);
  if (scenario::parse_real(written) > course_format) {
    scenario::refuse(format->where, "scenario.file.newer_format", text::arg("format", written),
                     text::arg("known", course_format));
  }
  format->read(scenario::types::number(course_format, course_format));
}

}  // namespace acklab::course
