#include "core/scenario/reading/fault_reader.hpp"

#include <algorithm>
#include <cmath>

#include "core/scenario/fault_text.hpp"
#include "core/scenario/saved_text.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::scenario {
namespace {

using sim::Fault;
using sim::Site;
using sim::Verb;
using text::arg;

std::vector<std::string> verb_names() {
  std::vector<std::string> names;
  names.reserve(all_verbs.size());
  for (const VerbInfo& verb : all_verbs) names.emplace_back(verb.name);
  return names;
}

// The keys by which that lab's faults name a subject.
std::vector<std::string> subject_keys(Lab lab) {
  if (lab == Lab::lake) return {"file", "batch"};
  return {lab == Lab::batch ? "date" : "message"};
}

const VerbInfo& verb_of(const Table& table, Lab lab) {
  std::vector<std::string> keys = verb_names();
  std::ranges::copy(subject_keys(lab), std::back_inserter(keys));
  keys.insert(keys.end(), {"step", "attempt", "nth", "at", "chance", "from", "until", "on", "by",
                           "down", "for"});
  table.allow_only(keys);
  const VerbInfo* found = nullptr;
  for (const VerbInfo& verb : all_verbs) {
    const Entry* entry = table.find(verb.name);
    if (entry == nullptr) continue;
    if (found != nullptr) {
      refuse(entry->where, "scenario.fault.two_verbs", arg("first", found->name),
             arg("second", verb.name));
    }
    found = &verb;
  }
  if (found == nullptr) {
    refuse(table.where, "scenario.fault.no_verb", arg("verbs", join(verb_names())));
  }
  return *found;
}

void forbid(const Table& table, std::initializer_list<std::string_view> keys,
            std::string_view reason, std::string_view subject = {}) {
  for (const std::string_view key : keys) {
    if (const Entry* entry = table.find(key)) {
      refuse(entry->where, reason, arg("key", key), arg("subject", subject));
    }
  }
}

// Steps may share a spelling, and are told apart by the node and by whether a file is named.
Site read_site(const Table& table, const Entry& entry, const Fault& fault, Lab lab) {
  std::vector<sim::SiteInfo> sites;
  std::ranges::copy_if(sim::all_sites, std::back_inserter(sites), [&](const sim::SiteInfo& info) {
    return lab_of(info.site) == lab && can_strike(fault.verb, info.site);
  });
  if (sites.empty()) {
    refuse(entry.where, "scenario.fault.not_in_lab", arg("verb", info_of(fault.verb).name),
           arg("lab", name_of(lab)));
  }
  std::ranges::stable_sort(sites, {}, [&](const sim::SiteInfo& info) {
    return std::pair(!fault.target.starts_with(info.role()),
                     (info.noun == sim::Noun::file) != (table.find("file") != nullptr));
  });
  ValueType type{ValueKind::choice};
  for (const sim::SiteInfo& info : sites) {
    if (std::ranges::count(type.choices, info.spelling(), &Choice::name) > 0) continue;
    // Two of a script's calls are enough for a message to list.
    type.choices.push_back(
        {info.spelling(), static_cast<std::int64_t>(info.site), sim::call_number(info.site) > 2});
  }
  return static_cast<Site>(entry.read(type).number.value_or(0));
}

sim::Subject read_subject(const Table& table, const sim::SiteInfo& info) {
  for (const std::string& key : subject_keys(lab_of(info.site))) {
    if (key != key_of(info.noun)) forbid(table, {key}, "scenario.fault.not_with", info.spelling());
  }
  if (info.noun == sim::Noun::none) return {};
  const bool is_date = info.noun == sim::Noun::date;
  const auto number =
      table.number(key_of(info.noun), is_date ? types::date() : types::number(1, limits::messages));
  return number ? sim::Subject{static_cast<std::uint32_t>(*number)} : sim::Subject{};
}

std::string read_name(const Entry& entry) {
  return lower_case(entry.read(types::name()).text);
}

sim::Chance read_chance(const Entry& entry) {
  const std::string written(trim(with_plain_spaces(join(entry.items))));
  const bool is_percent = written.ends_with('%');
  const auto number = parse_real(written.substr(0, written.size() - (is_percent ? 1 : 0)));
  const double share = number.value_or(-1) / (is_percent ? 100 : 1);
  if (entry.shape != Shape::scalar || share < 0 || share > 1) {
    refuse(entry.where, "scenario.fault.chance", arg("value", written));
  }
  return {static_cast<std::uint32_t>(std::llround(share * sim::Chance::certain))};
}

std::vector<sim::Attempt> read_attempts(const Entry& entry) {
  if (entry.shape == Shape::scalar && same_name(entry.items.front(), "every")) return {};
  if (std::ssize(entry.items) > limits::attempts) {
    refuse(entry.where, "scenario.limit.items", arg("key", entry.key),
           arg("limit", limits::attempts));
  }
  std::vector<sim::Attempt> attempts;
  for (const std::string& item : entry.items) {
    const std::int64_t number = parse_integer(item).value_or(0);
    attempts.push_back(number >= 1 && number <= int32_max ? static_cast<sim::Attempt>(number) : 0);
  }
  std::ranges::sort(attempts);
  if (attempts.empty() || attempts.front() == 0) {
    refuse(entry.where, "scenario.fault.attempts", arg("key", entry.key));
  }
  attempts.erase(std::ranges::unique(attempts).begin(), attempts.end());
  return attempts;
}

void read_stretch(const Table& table, Fault& fault) {
  fault.from = table.instant("from").value_or(sim::Instant{});
  fault.until = table.instant("until").value_or(sim::never);
  if (fault.until <= fault.from) refuse(table.find("until")->where, "scenario.fault.empty_stretch");
}

// Which arrivals at its site a fault strikes.
void read_occasion(const Table& table, Site site, WrittenFault& written) {
  Fault& fault = written.fault;
  const sim::SiteInfo& info = sim::info_of(site);
  const bool is_bare = info.kind == sim::SiteKind::bare_packet;
  if (is_bare) forbid(table, {"message", "attempt"}, "scenario.fault.bare_packet", info.name);
  const bool has_subjects = info.noun != sim::Noun::none;
  if (has_subjects && table.find("nth") != nullptr) {
    refuse(table.find("nth")->where, "scenario.fault.nth", arg("subject", info.spelling()),
           arg("noun", key_of(info.noun)));
  }
  if (table.find("attempt") != nullptr)
    forbid(table, {"nth"}, "scenario.fault.not_with", "attempt");
  fault.site = site;
  fault.subject = read_subject(table, info);
  fault.at = table.instant("at");
  if (const Entry* chance = table.find("chance")) fault.chance = read_chance(*chance);
  read_stretch(table, fault);

  const bool is_confined = table.find("from") != nullptr || table.find("until") != nullptr;
  if (const Entry* attempts = table.find(table.find("nth") != nullptr ? "nth" : "attempt")) {
    fault.attempts = read_attempts(*attempts);
  } else if (!fault.at && !fault.chance && (fault.subject || !is_confined)) {
    if (!fault.subject && has_subjects)
      refuse(written.where, "scenario.fault.no_occasion", arg("noun", key_of(info.noun)));
    fault.attempts = {1};
  }
}

void read_node_fault(const Table& table, const Entry& verb, Lab lab, WrittenFault& written) {
  Fault& fault = written.fault;
  fault.target = read_name(verb);
  if (const Entry* on = table.find("on")) written.on = read_name(*on);
  if (const Entry* step = table.find("step")) {
    read_occasion(table, read_site(table, *step, fault, lab), written);
    return;
  }
  forbid(table, {"message", "date", "file", "batch", "chance", "attempt", "nth", "from", "until"},
         lab == Lab::messaging ? "scenario.fault.needs_step" : "scenario.fault.needs_data_step",
         verb.key);
  fault.at = table.instant("at");
  if (!fault.at)
    refuse(verb.where, "scenario.fault.no_time", arg("noun", subject_keys(lab).front()));
}

void read_cut(const Table& table, const Entry& verb, Fault& fault) {
  forbid(table, {"message", "date", "file", "batch", "step", "chance", "attempt", "nth", "on"},
         "scenario.fault.not_with", "cut");
  if (verb.shape != Shape::list || verb.items.size() != 2 ||
      same_name(verb.items[0], verb.items[1])) {
    refuse(verb.where, "scenario.fault.cut_ends");
  }
  fault.target = read_name({verb.key, verb.where, Shape::scalar, {verb.items[0]}});
  fault.other_end = read_name({verb.key, verb.where, Shape::scalar, {verb.items[1]}});
  // For a cut, `from` and `until` are another way to say `at` and `for`.
  if (table.find("at") != nullptr) forbid(table, {"from"}, "scenario.fault.not_with", "at");
  if (table.find("for") != nullptr) forbid(table, {"until"}, "scenario.fault.not_with", "for");
  const sim::Instant start =
      table.instant(table.find("at") != nullptr ? "at" : "from").value_or(sim::Instant{});
  fault.at = start;
  if (const auto end = table.instant("until")) {
    if (*end <= start) refuse(table.find("until")->where, "scenario.fault.empty_stretch");
    fault.duration = *end - start;
  }
}

Duration read_duration(const Table& table, const VerbInfo& verb, const Location& where) {
  for (const std::string_view key : {"by", "down", "for"}) {
    if (key == verb.duration_key) continue;
    if (verb.duration_key.empty()) forbid(table, {key}, "scenario.fault.not_with", verb.name);
    forbid(table, {key}, "scenario.fault.other_duration", verb.duration_key);
  }
  if (verb.duration_key.empty()) return {};
  const ValueType type = types::duration().or_word(verb.duration_key == "by" ? "" : "forever");
  if (const auto span = table.span(verb.duration_key, type)) return *span;
  if (verb.verb == Verb::delay || verb.verb == Verb::pause) {
    refuse(where, "scenario.fault.needs_duration", arg("verb", verb.name),
           arg("key", verb.duration_key));
  }
  return verb.verb == Verb::cut ? sim::forever : sim::seconds(1);
}

}  // namespace

WrittenFault read_fault(const Table& table, Lab lab) {
  const VerbInfo& verb = verb_of(table, lab);
  const Entry& entry = *table.find(verb.name);
  WrittenFault written{.where = entry.where};
  Fault& fault = written.fault;
  fault.verb = verb.verb;
  fault.duration = read_duration(table, verb, entry.where);
  if (verb.verb == Verb::cut) {
    read_cut(table, entry, fault);
  } else if (verb.verb == Verb::crash || verb.verb == Verb::pause) {
    read_node_fault(table, entry, lab, written);
  } else {
    forbid(table, {"step"}, "scenario.fault.not_with", verb.name);
    if (const Entry* on = table.find("on")) fault.target = read_name(*on);
    read_occasion(table, read_site(table, entry, fault, lab), written);
  }
  return written;
}

}  // namespace acklab::scenario
