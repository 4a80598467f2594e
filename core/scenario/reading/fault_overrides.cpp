#include "core/scenario/reading/fault_overrides.hpp"

#include <utility>

#include "core/scenario/spelling.hpp"

namespace acklab::scenario {

std::optional<FaultOverride> fault_override(std::string_view assignment) {
  Entry entry = parse_override(assignment);
  const std::optional<std::string_view> rest = key_under("fault", entry.key);
  if (!rest) return std::nullopt;
  const std::size_t dot = rest->find('.');
  const std::int64_t number = parse_integer(rest->substr(0, dot)).value_or(0);
  if (dot == std::string_view::npos || number < 1) refuse(entry.where, "scenario.key.which_fault");
  entry.key = std::string(rest->substr(dot + 1));
  if (std::vector<std::string> items = split(entry.items.front(), ','); items.size() > 1) {
    entry.shape = Shape::list;
    entry.items = std::move(items);
  }
  return FaultOverride{static_cast<std::size_t>(number - 1), std::move(entry)};
}

void apply(FaultOverride change, std::vector<Table>& faults) {
  if (change.position > faults.size()) {
    refuse(change.entry.where, "scenario.key.no_such_fault", text::arg("count", faults.size()),
           text::arg("next", faults.size() + 1));
  }
  if (change.position == faults.size()) faults.push_back({change.entry.where});
  std::vector<Entry>& entries = faults[change.position].entries;
  std::erase_if(entries, [&](const Entry& old) { return same_name(old.key, change.entry.key); });
  entries.push_back(std::move(change.entry));
}

}  // namespace acklab::scenario
