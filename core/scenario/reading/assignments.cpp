#include "core/scenario/reading/assignments.hpp"

#include <algorithm>
#include <utility>

#include "core/scenario/settings/unmodelled.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::scenario {
namespace {

using text::arg;

bool is_vendor_key(std::string_view key) {
  return key_under("kafka", key) || key_under("rabbitmq", key) || key_under("sqs", key);
}

// The table's name for a key that is written under a producer or a consumer.
std::string key_in_table(Side side, std::string_view key) {
  return is_vendor_key(key) ? std::string(key)
                            : std::string(name_of(side)) + "." + std::string(key);
}

bool is_known(std::string_view key) {
  return find_setting(key) != nullptr || is_unmodelled(key);
}

bool is_section(std::string_view key) {
  return std::ranges::any_of(all_settings(), [&](const Setting& setting) {
    return key_under(key, setting.name).has_value();
  });
}

// --set reaches settings and faults, and no other table.
void check_is_not_of_a_table(const Entry& entry) {
  for (const std::string_view table :
       {"action", "message", "lane", "expect", "run", "order", "read", "stop"}) {
    if (same_name(table, entry.key) || key_under(table, entry.key)) {
      refuse(entry.where, "scenario.key.only_in_file", arg("table", table));
    }
  }
}

// As the key would be written in the same place.
std::string nearest_key(std::string_view key, Lab lab, Side side, const Context& context) {
  std::vector<std::string> known = context.other_keys;
  for (const Setting& setting : all_settings()) {
    if (!setting.is_for(lab)) continue;
    if (side == Side::everyone || context.reach.side == Side::everyone || setting.vendor() ||
        setting.section() == name_of(side)) {
      known.emplace_back(setting.name);
      known.insert(known.end(), setting.aliases.begin(), setting.aliases.end());
    }
  }
  for (const std::string& real : unmodelled_keys()) {
    if (is_slip_of(key, real)) known.push_back(real);
  }
  std::string found = nearest(key, known);
  if (context.reach.side == Side::everyone) return found;
  return std::string(key_under(name_of(side), found).value_or(found));
}

std::vector<std::string> names_in(const std::vector<Table>& tables, const Table& root, Side side) {
  const std::string role(name_of(side));
  const auto name_or_role = [&](const Entry* entry) {
    return entry == nullptr ? role : entry->read(types::name()).text;
  };
  if (tables.empty()) return {name_or_role(root.find(role + ".name"))};
  check_count(tables, role, limits::entries);
  std::vector<std::string> names;
  for (const Table& table : tables) {
    const Entry* name = table.find("name");
    names.push_back(name_or_role(name));
    if (name == nullptr && std::ranges::count(names, role) > 1) {
      refuse(table.where, "scenario.pipeline.name_twice", arg("name", role), arg("side", role));
    }
  }
  return names;
}

}  // namespace

EntryNames entry_names(Table root) {
  const std::vector<Table> producers = root.take_repeated("producer");
  const std::vector<Table> consumers = root.take_repeated("consumer");
  return {names_in(producers, root, Side::producer), names_in(consumers, root, Side::consumer)};
}

Lab lab_in(const Table& root, const std::vector<std::string>& overrides) {
  std::vector<Entry> entries;
  if (const Entry* own = root.find("lab")) entries.push_back(*own);
  std::ranges::transform(overrides, std::back_inserter(entries), parse_override);
  Lab lab = Lab::messaging;
  for (const Entry& entry : entries) {
    if (same_name(entry.key, "lab")) Binder::store(lab, entry.read(find_setting("lab")->type));
  }
  return lab;
}

Assignments::Assignments(Lab lab, EntryNames names, Warnings& warnings)
    : lab_(lab), names_(std::move(names)), warnings_(&warnings) {}

Assignments::Address Assignments::address_of(const Entry& entry, const Context& context) const {
  if (context.reach.side != Side::everyone) {
    return {context.reach, key_in_table(context.reach.side, entry.key)};
  }
  for (const Side side : {Side::producer, Side::consumer}) {
    const auto rest = key_under(name_of(side), entry.key);
    if (!rest) continue;
    const std::size_t dot = rest->find('.');
    if (dot == std::string_view::npos || is_vendor_key(*rest)) {
      return {{side}, key_in_table(side, *rest)};
    }
    const std::string_view name = rest->substr(0, dot);
    const std::string key = key_in_table(side, rest->substr(dot + 1));
    const std::vector<std::string>& names = names_.of(side);
    for (std::size_t index = 0; index < names.size(); ++index) {
      if (same_name(names[index], name)) return {{side, index}, key};
    }
    if (!is_known(key)) return {{side}, entry.key};
    refuse(entry.where, "scenario.key.no_such_entry", arg("side", name_of(side)), arg("name", name),
           arg("nearest", nearest(name, names)));
  }
  return {{}, entry.key};
}

void Assignments::add(const Entry& entry, const Context& context) {
  const Address address = address_of(entry, context);
  const Setting* setting = find_setting(address.key);
  if (setting == nullptr) {
    if (is_unmodelled(address.key)) {
      warnings_->push_back(remark(entry.where, "scenario.key.unmodelled", arg("key", entry.key)));
    } else if (!is_section(address.key)) {
      if (context.layer == Layer::command_line) check_is_not_of_a_table(entry);
      refuse_key(entry, nearest_key(address.key, lab_, address.reach.side, context));
    } else if (entry.shape != Shape::empty_table) {
      refuse(entry.where, "scenario.key.is_section", arg("key", entry.key),
             arg("nearest", nearest_key(address.key + ".", lab_, address.reach.side, context)));
    }
    return;
  }
  if (!setting->is_for(lab_)) refuse_other_lab(entry, *setting->lab(), lab_);
  if (setting->server_wide && address.reach.side != Side::everyone) {
    refuse(entry.where, "scenario.key.server_wide", arg("key", setting->name),
           arg("section", setting->section()));
  }
  push({setting,
        address.reach,
        entry.key,
        entry.text_for(setting->type),
        {context.layer, entry.where}});
}

void Assignments::push(Assignment assignment) {
  // A vendor's range holds only where that vendor is chosen, which the resolver knows.
  const Fit fit = parse_value(assignment.setting->type, assignment.text).fit;
  if (fit == Fit::malformed || (fit == Fit::out_of_range && !assignment.setting->vendor())) {
    refuse_value(assignment);
  }
  const Location& where = assignment.origin.where;
  const auto same = std::ranges::find_if(list_, [&](const Assignment& other) {
    return other.setting == assignment.setting && other.origin.layer == assignment.origin.layer &&
           other.reach.side == assignment.reach.side && other.reach.entry == assignment.reach.entry;
  });
  if (same == list_.end()) {
    list_.push_back(std::move(assignment));
    return;
  }
  // A later --set or --config replaces an earlier one, as does a repeated line of a properties
  // file.
  const Location& first = same->origin.where;
  const bool is_repeat = assignment.origin.layer == Layer::config && same->key == assignment.key;
  if (where.line != 0 && first.source == where.source && !is_repeat) {
    refuse(where, "scenario.key.twice", arg("key", assignment.key), arg("line", first.line));
  }
  *same = std::move(assignment);
}

void Assignments::add(const Table& table, const Context& context) {
  for (const Entry& entry : table.entries) add(entry, context);
}

void Assignments::add_default(std::string_view key, std::string_view value) {
  list_.push_back({find_setting(key), {}, std::string(key), std::string(value), {Layer::built_in}});
}

void refuse_other_lab(const Entry& entry, Lab its_own, Lab chosen) {
  refuse(entry.where, "scenario.key.other_lab", arg("key", entry.key), arg("lab", name_of(its_own)),
         arg("chosen", name_of(chosen)));
}

void Assignments::add_preset(Semantics semantics, BrokerKind broker) {
  for (const auto& [key, value] : preset_of(semantics, broker)) {
    list_.push_back({find_setting(key),
                     {},
                     std::string(key),
                     std::string(value),
                     {Layer::preset, {}, std::string(name_of(semantics))}});
  }
}

}  // namespace acklab::scenario
