#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "core/scenario/editing/edits.hpp"
#include "core/scenario/editing/lanes.hpp"
#include "core/scenario/editing/stop_edits.hpp"
#include "core/scenario/fault_text.hpp"
#include "core/scenario/reading/fault_overrides.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::scenario {
namespace {

SourceText with_table(SourceText source, std::string_view array, const std::string& table) {
  TomlText text(std::move(source));
  text.make_repeated({}, array);
  text.append_table(array, split(table.substr(table.find('\n')), '\n'));
  return text.source();
}

// The file's and then the lane's, each written as one of an array.
std::vector<const Scope*> action_tables(TomlText& text, std::string_view lane) {
  text.make_repeated({}, "action");
  const std::optional<Place> own = find_lane(text, lane);
  if (own) text.make_repeated(*own, "action");
  std::vector<const Scope*> tables = text.scope().all("action");
  if (own) std::ranges::copy(text.scope(*own).all("action"), std::back_inserter(tables));
  return tables;
}

WrittenAction read_action(const TomlText& text, const Scope& table) {
  std::string pairs;
  for (const Holder& holder : table.holders) {
    if (holder.kind == Holder::Kind::header && !holder.prefix.empty()) {
      pairs += "[action." + holder.prefix + "]\n";
    }
    if (holder.kind == Holder::Kind::braces && !holder.prefix.empty()) continue;
    for (const Holder::Member& member : holder.members) {
      pairs += std::string(text.at(member.whole)) + "\n";
    }
  }
  WrittenAction written{.spelling = "[[action]]\n" + pairs};
  const Table fields = parse_document({{}, written.spelling}).take_tables("action").front();
  PlannedAction& action = written.action;
  action.at = fields.instant("at").value_or(sim::Instant{});
  for (std::size_t verb = 0; verb < action_verbs.size(); ++verb) {
    const Entry* entry = fields.find(action_verbs.at(verb));
    if (entry == nullptr) continue;
    action.verb = static_cast<ActionVerb>(verb);
    action.object = join(entry->items);
  }
  if (const Entry* producer = fields.find("send.producer")) action.object = join(producer->items);
  if (action.verb <= ActionVerb::redrive && same_name(action.object, "true")) action.object.clear();
  return written;
}

void erase_one_of(TomlText& text, const std::vector<const Scope*>& tables, std::size_t position) {
  if (position >= tables.size()) refuse(text.document().where, "editing.error.not_in_file");
  text.erase_table(*tables[position]);
}

std::string spell_fault_value(const Entry& entry) {
  std::vector<std::string> items = entry.items;
  for (std::string& item : items) {
    const std::optional<double> number = parse_real(item);
    if (!number || fmt::format("{}", *number) != item) item = toml_string(item);
  }
  return entry.shape == Shape::list ? "[" + join(items) + "]" : items.front();
}

void write_override(TomlText& text, const FaultOverride& change) {
  text.make_repeated({}, "fault");
  std::vector<Table> checked = Table(text.document()).take_tables("fault");
  apply(change, checked);
  const std::string key = fold(change.entry.key);
  const std::string value = spell_fault_value(change.entry);
  if (change.position == text.scope().all("fault").size()) {
    return text.append_table("fault", {key + " = " + value});
  }
  const Scope& table = text.scope({"fault", change.position});
  if (const Pair* old = table.find(key)) return text.replace(*old, value);
  text.insert(table, key, value);
}

}  // namespace

SourceText with_fault_settings(SourceText source, const std::vector<std::string>& assignments) {
  TomlText text(std::move(source));
  for (const std::string& assignment : assignments) {
    if (const auto change = fault_override(assignment)) write_override(text, *change);
  }
  return text.source();
}

SourceText with_fault(SourceText source, const sim::Fault& fault) {
  return with_table(std::move(source), "fault", to_toml(fault));
}

SourceText without_fault(SourceText source, std::size_t position) {
  TomlText text(std::move(source));
  text.make_repeated({}, "fault");
  erase_fault(text, position);
  return text.source();
}

std::vector<WrittenAction> actions_of(SourceText source, std::string_view lane) {
  TomlText text(std::move(source));
  std::vector<WrittenAction> actions;
  for (const Scope* table : action_tables(text, lane)) actions.push_back(read_action(text, *table));
  return actions;
}

SourceText with_action(SourceText source, const PlannedAction& action) {
  return with_table(std::move(source), "action", to_toml(action));
}

SourceText without_action(SourceText source, std::string_view lane, std::size_t position) {
  TomlText text(std::move(source));
  erase_one_of(text, action_tables(text, lane), position);
  return text.source();
}

}  // namespace acklab::scenario
