#include "core/scenario/reading/document.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "core/scenario/reading/toml_syntax.hpp"
#include "core/scenario/saved_text.hpp"
#include "core/scenario/settings/resolver.hpp"
#include "core/scenario/spelling.hpp"
#include "core/text/toml.hpp"

namespace acklab::scenario {
namespace {

using text::arg;

Table read_table(const toml::table& table, const Location& where);

// 2.0 is 2. But in many countries 2.000 is two thousand, so it stays as it is, and is no count.
std::string spell_real(const toml::value<double>& real) {
  constexpr std::string_view as_thousands = ".000";
  const std::string plain = fmt::format("{}", real.get());
  const std::size_t length = real.source().end.column - real.source().begin.column;
  const bool is_whole = plain.find_first_not_of("-0123456789") == std::string::npos;
  return is_whole && length == plain.size() + as_thousands.size()
             ? plain + std::string(as_thousands)
             : plain;
}

std::string spell(const toml::node& node, const Location& where) {
  if (const auto* string = node.as_string()) return string->get();
  if (const auto* integer = node.as_integer()) return std::to_string(integer->get());
  if (const auto* real = node.as_floating_point()) return spell_real(*real);
  if (const auto* flag = node.as_boolean()) return flag->get() ? "true" : "false";
  if (const auto* date = node.as_date()) {
    return fmt::format("{}-{:02}-{:02}", date->get().year, date->get().month, date->get().day);
  }
  refuse(where, node.is_value() ? "scenario.file.date" : "scenario.file.nested_list");
}

void read_array(const toml::array& array, Entry& entry) {
  entry.shape = array.is_array_of_tables() ? Shape::tables : Shape::list;
  if (array.is_homogeneous(toml::node_type::array)) entry.shape = Shape::rows;
  for (const toml::node& item : array) {
    if (entry.shape == Shape::rows) {
      std::vector<std::string> cells;
      for (const toml::node& cell : *item.as_array()) cells.push_back(spell(cell, entry.where));
      entry.items.push_back(join(cells));
    } else if (entry.shape == Shape::tables) {
      entry.tables.push_back(
          read_table(*item.as_table(), {entry.where.source, item.source().begin.line}));
    } else {
      entry.items.push_back(spell(item, entry.where));
    }
  }
}

void flatten(const toml::table& table, const std::string& prefix, Table& flat) {
  for (const auto& [name, node] : table) {
    Entry entry{prefix + std::string(trim(name.str())),
                {flat.where.source, name.source().begin.line}};
    if (std::ssize(entry.key) > limits::key_bytes)
      refuse(entry.where, "scenario.key.too_long", arg("limit", limits::key_bytes));
    if (const toml::table* inner = node.as_table()) {
      flatten(*inner, entry.key + ".", flat);
      if (!inner->empty()) continue;
      entry.shape = Shape::empty_table;
    } else if (const toml::array* array = node.as_array()) {
      read_array(*array, entry);
    } else {
      entry.items.push_back(spell(node, entry.where));
    }
    flat.entries.push_back(std::move(entry));
  }
}

Table read_table(const toml::table& table, const Location& where) {
  Table flat{where};
  flatten(table, "", flat);
  std::ranges::stable_sort(flat.entries, {}, [](const Entry& entry) { return entry.where.line; });
  std::map<std::string, std::uint32_t> lines;
  for (const Entry& entry : flat.entries) {
    if (entry.shape == Shape::tables || entry.shape == Shape::empty_table) continue;
    if (entry.shape == Shape::rows && fold(entry.key).find("expect.") == std::string::npos) {
      refuse(entry.where, "scenario.file.nested_list");
    }
    const auto [first, is_new] = lines.try_emplace(fold(entry.key), entry.where.line);
    if (!is_new) {
      refuse(entry.where, "scenario.key.twice", arg("key", entry.key), arg("line", first->second));
    }
  }
  return flat;
}

template <typename Predicate>
std::vector<Entry> take_if(std::vector<Entry>& entries, Predicate wanted) {
  std::vector<Entry> taken;
  std::vector<Entry> kept;
  for (Entry& entry : entries) (wanted(entry) ? taken : kept).push_back(std::move(entry));
  entries = std::move(kept);
  return taken;
}

}  // namespace

const Entry* Table::find(std::string_view key) const {
  const auto found =
      std::ranges::find_if(entries, [&](const Entry& entry) { return same_name(entry.key, key); });
  return found == entries.end() ? nullptr : &*found;
}

void Table::allow_only(const std::vector<std::string>& keys) const {
  for (const Entry& entry : entries) {
    if (std::ranges::none_of(keys, [&](const auto& key) { return same_name(key, entry.key); })) {
      refuse_key(entry, nearest(entry.key, keys));
    }
  }
}

Table Table::take_section(std::string_view section) {
  Table taken{where, take_if(entries, [&](const Entry& entry) {
                return key_under(section, entry.key) ||
                       (entry.shape == Shape::empty_table && same_name(section, entry.key));
              })};
  if (!taken.entries.empty()) taken.where = taken.entries.front().where;
  std::erase_if(taken.entries, [&](const Entry& entry) { return same_name(section, entry.key); });
  for (Entry& entry : taken.entries) entry.key.erase(0, section.size() + 1);
  return taken;
}

std::vector<Table> Table::take_repeated(std::string_view key) {
  std::vector<Table> tables;
  const auto is_wanted = [&](const Entry& entry) {
    const bool is_empty_list = entry.shape == Shape::list && entry.items.empty();
    return (entry.shape == Shape::tables || is_empty_list) && same_name(key, entry.key);
  };
  for (Entry& entry : take_if(entries, is_wanted)) {
    for (Table& table : entry.tables) tables.push_back(std::move(table));
  }
  std::ranges::stable_sort(tables, {}, [](const Table& table) { return table.where.line; });
  return tables;
}

std::vector<Table> Table::take_tables(std::string_view key) {
  std::vector<Table> tables = take_repeated(key);
  if (Table lone = take_section(key); !lone.entries.empty()) tables.push_back(std::move(lone));
  if (const Entry* other = find(key)) {
    refuse(other->where, "scenario.key.is_table", arg("key", key));
  }
  return tables;
}

std::optional<std::int64_t> Table::number(std::string_view key, const ValueType& type) const {
  const Entry* entry = find(key);
  return entry == nullptr ? std::nullopt : entry->read(type).number;
}

std::optional<sim::Duration> Table::span(std::string_view key, const ValueType& type) const {
  const Entry* entry = find(key);
  if (entry == nullptr) return std::nullopt;
  return sim::Duration{entry->read(type).number.value_or(sim::forever.micros)};
}

std::optional<sim::Instant> Table::instant(std::string_view key) const {
  const auto since_start = span(key);
  return since_start ? std::optional(sim::Instant{*since_start}) : std::nullopt;
}

std::string Entry::text_for(const ValueType& type) const {
  const bool takes_list =
      type.kind == ValueKind::choice_set || type.kind == ValueKind::choice_ranking;
  if (shape != Shape::scalar && (shape != Shape::list || !takes_list)) {
    refuse_value(where, key, type, std::nullopt);
  }
  return join(items);
}

Value Entry::read(const ValueType& type) const {
  const std::string text = text_for(type);
  Parsed parsed = parse_value(type, text);
  if (parsed.fit != Fit::good) refuse_value(where, key, type, text);
  return std::move(parsed.value);
}

void check_count(const std::vector<Table>& tables, std::string_view key, std::int64_t limit) {
  if (std::ssize(tables) <= limit) return;
  refuse(tables[static_cast<std::size_t>(limit)].where, "scenario.limit.tables", arg("table", key),
         arg("limit", limit));
}

Table parse_document(const SourceText& source) {
  check_is_text(source);
  check_nesting(source);
  try {
    return read_table(toml::parse(source.text), {source.name});
  } catch (const toml::parse_error& error) {
    refuse_syntax(source, error.source().begin.line, error.description());
  }
}

Entry parse_override(std::string_view assignment) {
  const std::size_t equals = assignment.find('=');
  std::string key(trim(assignment.substr(0, equals)));
  std::erase(key, '"');
  // With no "=", what follows the key may be its value, and that a password.
  if (equals == std::string_view::npos) key = key.substr(0, key.find_first_of(" :"));
  const Location where{"--set " + key};
  if (equals == std::string_view::npos || key.empty()) refuse(where, "scenario.key.no_value");
  std::string_view value = trim(assignment.substr(equals + 1));
  if (value.size() >= 2 && value.front() == value.back() &&
      (value.front() == '"' || value.front() == '\'')) {
    value = value.substr(1, value.size() - 2);
  }
  return {key, where, Shape::scalar, {std::string(value)}};
}

void refuse_key(const Entry& entry, const std::string& nearest_key) {
  // TOML gives a line that is added at the end of a file to the last table.
  const std::string_view last_part = std::string_view(entry.key).substr(entry.key.rfind('.') + 1);
  const bool is_misplaced = entry.where.line > 0 && find_setting(last_part) != nullptr;
  refuse(entry.where, is_misplaced ? "scenario.key.misplaced" : "scenario.key.unknown",
         arg("key", entry.key), arg("nearest", nearest_key), arg("setting", last_part));
}

}  // namespace acklab::scenario
