#include "core/scenario/reading/expectation_reader.hpp"

#include <algorithm>

#include "core/scenario/settings/presets.hpp"
#include "core/scenario/settings/table.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::scenario {
namespace {

using text::arg;

std::string_view take_part(std::string_view& key) {
  const std::string_view part = key.substr(0, key.find('.'));
  key.remove_prefix(std::min(part.size() + 1, key.size()));
  return part;
}

GroupId group_named(std::string_view name, const Entry& entry, const Scenario& scenario) {
  std::vector<std::string> names;
  for (const ConsumerSettings& consumer : scenario.consumers) {
    if (same_name(consumer.name, name)) return GroupId::at(names.size());
    names.push_back(consumer.name);
  }
  refuse(entry.where, "scenario.key.no_such_entry", arg("side", "consumer"), arg("name", name),
         arg("nearest", nearest(name, names)));
}

const FieldInfo& field_named(std::string_view name, const Entry& entry, Lab lab, bool of_group) {
  std::vector<std::string> names;
  for (const FieldInfo& info : report_fields) {
    if (!info.is_in(lab)) continue;
    if (same_name(info.name, name) && of_group && info.scope == FieldScope::run) {
      refuse(entry.where, "scenario.expect.not_by_group", arg("field", info.name));
    }
    if (same_name(info.name, name)) return info;
    names.emplace_back(info.name);
  }
  if (find_setting(name) != nullptr) refuse_key(entry, nearest(name, names));
  refuse(entry.where, "scenario.expect.unknown", arg("field", name),
         arg("nearest", nearest(name, names)));
}

// Takes a closing "min" or "max" off the key.
Relation take_relation(std::string_view& key) {
  const std::size_t dot = key.rfind('.');
  const std::string last = fold(key.substr(dot + 1));
  if (last != "min" && last != "max") return Relation::equals;
  key = key.substr(0, dot == std::string_view::npos ? 0 : dot);
  return last == "min" ? Relation::at_least : Relation::at_most;
}

std::vector<std::string> read_numbers(const Entry& entry, const std::string& path) {
  std::vector<std::string> numbers;
  for (const std::string& item : entry.items) {
    if (!parse_real(item)) refuse(entry.where, "scenario.expect.needs_number", arg("field", path));
    const auto whole = parse_integer(item);
    numbers.push_back(whole ? std::to_string(*whole) : item);
  }
  return numbers;
}

std::vector<std::string> read_words(const Entry& entry, Field field) {
  if (field == Field::status) {
    return {entry.read(types::choice({status_names.begin(), status_names.end()})).text};
  }
  if (field == Field::broken) {
    const ValueType promises =
        types::choice({promise_names.begin(), promise_names.end()}, ValueKind::choice_set);
    std::vector<std::string> names = split(entry.read(promises).text, ',');
    std::ranges::sort(names, {}, [](const std::string& name) {
      return std::ranges::find(promise_names, name) - promise_names.begin();
    });
    return names;
  }
  std::vector<std::string> words;
  words.reserve(entry.items.size());
  for (const std::string& item : entry.items) words.push_back(lower_case(trim(item)));
  return words;
}

std::vector<std::string> read_items(const Entry& entry, const Expectation& expectation) {
  const FieldShape shape = info_of(expectation.field).shape;
  const auto demand = [&](bool holds, std::string_view key) {
    if (!holds) refuse(entry.where, key, arg("field", expectation.path));
  };
  if (expectation.relation != Relation::equals || !expectation.member.empty() ||
      shape == FieldShape::number) {
    demand(shape != FieldShape::word && shape != FieldShape::flag, "scenario.expect.needs_word");
    demand(entry.shape == Shape::scalar, "scenario.expect.needs_number");
    return read_numbers(entry, expectation.path);
  }
  if (shape == FieldShape::numbers_by_name) {
    demand(entry.shape == Shape::empty_table, "scenario.expect.needs_table");
    return {};
  }
  if (shape == FieldShape::flag) return {entry.read(types::flag()).text};
  if (shape == FieldShape::rows) {
    demand(entry.shape == Shape::rows || (entry.shape == Shape::list && entry.items.empty()),
           "scenario.expect.needs_rows");
    return entry.items;
  }
  if (shape == FieldShape::word) {
    demand(entry.shape == Shape::scalar, "scenario.expect.needs_word");
  } else {
    demand(entry.shape == Shape::list, "scenario.expect.needs_list");
  }
  return shape == FieldShape::numbers ? read_numbers(entry, expectation.path)
                                      : read_words(entry, expectation.field);
}

Expectation read_expectation(const Entry& entry, const Scenario& scenario) {
  Expectation expectation{.where = entry.where};
  std::string_view key = entry.key;
  if (key_under("consumers", key) && scenario.lab == Lab::messaging) {
    take_part(key);
    expectation.group = group_named(take_part(key), entry, scenario);
    expectation.path = "consumers." + scenario.consumers[expectation.group.value].name + ".";
  }
  const FieldInfo& info =
      field_named(take_part(key), entry, scenario.lab, static_cast<bool>(expectation.group));
  expectation.field = info.field;
  expectation.path += info.name;
  expectation.relation = take_relation(key);
  if (!key.empty()) {
    if (info.shape != FieldShape::numbers_by_name) {
      refuse_key(entry, expectation.path + "." + nearest(key, {"min", "max"}));
    }
    expectation.member = key;
    expectation.path += "." + expectation.member;
  }
  expectation.items = read_items(entry, expectation);
  return expectation;
}

}  // namespace

std::vector<Expectation> read_expectations(const Table& table, const Scenario& scenario) {
  std::vector<Expectation> expectations;
  expectations.reserve(table.entries.size());
  for (const Entry& entry : table.entries)
    expectations.push_back(read_expectation(entry, scenario));
  return expectations;
}

}  // namespace acklab::scenario
