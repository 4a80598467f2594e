#include "core/course/challenges/permit.hpp"

#include <algorithm>

#include "core/scenario/durations.hpp"
#include "core/scenario/reading/assignments.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::course {
namespace {

using scenario::ValueKind;
using scenario::ValueType;
using text::arg;

std::optional<std::string> usual_spelling(const ValueType& type, std::string_view text) {
  const scenario::Parsed parsed = parse_value(type, text);
  if (parsed.fit != scenario::Fit::good) return std::nullopt;
  const std::optional<std::int64_t>& number = parsed.value.number;
  if (!number && parsed.value.text.empty()) return std::string(type.nothing);
  if (type.kind == ValueKind::number) return std::to_string(*number);
  if (type.kind == ValueKind::duration) return scenario::spell_duration({*number});
  if (type.kind == ValueKind::vendor_time && *number % type.unit.micros == 0) {
    return std::to_string(*number / type.unit.micros);
  }
  return parsed.value.text;
}

bool is_in_range(const ValueType& type, const Permit::Range& range, std::string_view text) {
  const auto number_of = [&](std::string_view one) { return parse_value(type, one).value.number; };
  const std::optional<std::int64_t> number = number_of(text);
  return number && number >= number_of(range.least) && number <= number_of(range.most);
}

std::optional<Permit::Range> read_permitted_range(const scenario::Table& table,
                                                  const ValueType& type) {
  const scenario::Entry* least = table.find("min");
  const scenario::Entry* most = table.find("max");
  if (least == nullptr && most == nullptr) return std::nullopt;
  const bool is_ordered = type.kind == ValueKind::number || type.kind == ValueKind::duration ||
                          type.kind == ValueKind::vendor_time;
  if (!is_ordered || least == nullptr || most == nullptr) {
    refuse(table.where, "challenges.file.needs_range");
  }
  Permit::Range range{least->read(type).text, most->read(type).text};
  if (!is_in_range(type, range, range.most)) refuse(table.where, "challenges.file.needs_range");
  return range;
}

std::vector<std::string> read_permitted_values(const scenario::Table& table,
                                               const ValueType& type) {
  const scenario::Entry* listed = table.find("values");
  if (listed == nullptr) {
    const bool is_list = type.kind == ValueKind::flag || type.kind == ValueKind::choice;
    return is_list ? type.choice_names() : std::vector<std::string>{};
  }
  std::vector<std::string> values;
  for (const std::string& item : listed->items) {
    const std::optional<std::string> value = usual_spelling(type, item);
    if (!value) refuse_value(listed->where, listed->key, type, item);
    if (std::ranges::count(values, *value) == 0) values.push_back(*value);
  }
  if (values.empty()) refuse(listed->where, "challenges.file.needs_list", arg("key", listed->key));
  return values;
}

}  // namespace

std::optional<std::string> Permit::accept(std::string_view value) const {
  std::optional<std::string> usual = usual_spelling(setting->type, value);
  if (!usual || (values.empty() && !range)) return usual;
  const bool is_permitted = std::ranges::count(values, *usual) > 0 ||
                            (range && is_in_range(setting->type, *range, *usual));
  return is_permitted ? usual : std::nullopt;
}

std::string Permit::words() const {
  if (!range) return values.empty() ? describe(setting->type) : scenario::join(values);
  return text::say(values.empty() ? "challenges.permit.range" : "challenges.permit.range_or",
                   arg("least", range->least), arg("most", range->most),
                   arg("values", scenario::join(values)));
}

Permit read_permit(const scenario::Table& table, const scenario::SourceText& starter,
                   const scenario::Lane& lane) {
  table.allow_only({"key", "values", "min", "max"});
  const scenario::Entry* key = table.find("key");
  if (key == nullptr) refuse(table.where, "challenges.file.needs_key", arg("key", "key"));
  auto [name, setting] =
      setting_named({key->read(scenario::types::free_text()).text, key->where}, starter);
  const scenario::SettingValue* now = lane.setting(name);
  if (now == nullptr) refuse(key->where, "challenges.file.no_such_setting", arg("key", name));
  const ValueType& type = setting->type;
  Permit permit{std::move(name), setting, usual_spelling(type, now->value).value_or(now->value),
                read_permitted_values(table, type), read_permitted_range(table, type)};
  if (!permit.accept(permit.starts_as))
    permit.values.insert(permit.values.begin(), permit.starts_as);
  return permit;
}

NamedSetting setting_named(const scenario::Entry& entry, const scenario::SourceText& starter) {
  const scenario::Table root = parse_document(starter);
  scenario::Warnings unheeded;
  scenario::Assignments assignments(lab_in(root), entry_names(root), unheeded);
  const auto [reach, name] = assignments.address_of(entry, {});
  const scenario::Setting* setting = scenario::find_setting(name);
  if (setting == nullptr) {
    assignments.add(entry, {scenario::Layer::file});  // which names the nearest key
    refuse(entry.where, "challenges.file.no_such_setting", arg("key", entry.key));
  }
  if (reach.side == scenario::Side::everyone) return {std::string(setting->name), setting};
  const std::string side(name_of(reach.side));
  const std::vector<std::string>& names = assignments.names().of(reach.side);
  const std::string which =
      reach.entry && names.size() > 1 ? scenario::lower_case(names[*reach.entry]) + "." : "";
  const std::string own(scenario::key_under(side, setting->name).value_or(setting->name));
  return {side + "." + which + own, setting};
}

bool is_same_value(const scenario::Setting& setting, std::string_view one, std::string_view other) {
  const std::optional<std::string> usual = usual_spelling(setting.type, one);
  return usual ? usual == usual_spelling(setting.type, other) : one == other;
}

}  // namespace acklab::course
