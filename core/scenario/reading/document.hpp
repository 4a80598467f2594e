#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/scenario/input.hpp"
#include "core/scenario/settings/value_type.hpp"

// A TOML file with its nesting flattened into dotted keys, so that `[kafka] linger.ms`,
// `[kafka] "linger.ms"` and `kafka.linger.ms` are one and the same.
namespace acklab::scenario {

struct Entry;

struct Table {
  Location where;
  std::vector<Entry> entries;  // in the file's order

  const Entry* find(std::string_view key) const;
  // Refuses any other key, and names the nearest of these.
  void allow_only(const std::vector<std::string>& keys) const;
  // Removes the entries in that section, and returns them with the section's name left off.
  Table take_section(std::string_view section);
  // Removes each [[key]].
  std::vector<Table> take_repeated(std::string_view key);
  // The same, and a lone [key] counts as one.
  std::vector<Table> take_tables(std::string_view key);
  // None if the key is absent or holds the type's word for nothing.
  std::optional<std::int64_t> number(std::string_view key, const ValueType& type) const;
  std::optional<sim::Duration> span(std::string_view key,
                                    const ValueType& type = types::duration()) const;
  std::optional<sim::Instant> instant(std::string_view key) const;
};

enum class Shape : std::uint8_t { scalar, list, rows, tables, empty_table };

struct Entry {
  std::string key;
  Location where;
  Shape shape{};
  std::vector<std::string> items;  // a scalar is one item, and so is a row, as "a, b"
  std::vector<Table> tables;

  // The value for a key of this type; refuses a list or a table where there should be none.
  std::string text_for(const ValueType& type) const;
  Value read(const ValueType& type) const;
};

// Refuses more than that many of [[key]].
void check_count(const std::vector<Table>& tables, std::string_view key, std::int64_t limit);

Table parse_document(const SourceText& source);

// "key=value", where the value may be in quotes.
Entry parse_override(std::string_view assignment);

[[noreturn]] void refuse_key(const Entry& entry, const std::string& nearest_key);

}  // namespace acklab::scenario
