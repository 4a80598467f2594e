#include "core/scenario/settings/resolver.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "core/scenario/durations.hpp"
#include "core/scenario/saved_text.hpp"
#include "core/scenario/spelling.hpp"
#include "core/text/letters.hpp"

namespace acklab::scenario {
namespace {

using text::arg;

constexpr std::size_t longest_quoted = 60;

// The item of a list that is at fault, or the whole value.
std::string wrong_part(const ValueType& type, std::string_view text) {
  if (type.kind == ValueKind::choice_set || type.kind == ValueKind::choice_ranking) {
    for (std::string& item : split(text, ',')) {
      if (parse_value(type, item).fit != Fit::good) return std::move(item);
    }
  }
  return std::string(text);
}

std::string cause_of(std::string_view key, const ValueType& type,
                     std::optional<std::string_view> shown) {
  const std::string takes = describe(type);
  if (!shown) return text::say("scenario.value.wrong_unshown", arg("key", key), arg("type", takes));
  const std::string wrong = wrong_part(type, *shown);
  const std::string value = text::shortened(wrong, longest_quoted);
  if (!type.choices.empty()) {
    const std::string meant = nearest(wrong, type.choice_names());
    return text::say(
        resembles(wrong, meant) ? "scenario.value.wrong_choice" : "scenario.value.wrong",
        arg("key", key), arg("type", takes), arg("value", value), arg("nearest", meant));
  }
  const bool is_time = type.kind == ValueKind::duration || type.kind == ValueKind::duration_range;
  const bool overflows = !is_time && type.most >= int32_max && parse_real(wrong) > type.most;
  if (overflows || (is_time && parse_duration(wrong) > limits::time)) {
    return text::say(
        "scenario.value.past_limit", arg("key", key), arg("value", value),
        arg("limit", is_time ? spell_duration(limits::time) : std::to_string(type.most)));
  }
  return text::say("scenario.value.wrong", arg("key", key), arg("type", takes),
                   arg("value", value));
}

}  // namespace

bool covers(const Reach& wide, const Reach& narrow) {
  return wide.side == Side::everyone ||
         (wide.side == narrow.side && (!wide.entry || wide.entry == narrow.entry));
}

bool outranks(const Assignment& a, const Assignment& b) {
  const auto rank = [](const Assignment& assignment) {
    return std::tuple(assignment.origin.layer, assignment.reach.side != Side::everyone,
                      assignment.reach.entry.has_value());
  };
  return rank(a) > rank(b);
}

void refuse_value(const Location& where, std::string_view key, const ValueType& type,
                  std::optional<std::string_view> shown) {
  throw BadInput(
      with_lookalike_named(where.text() + ": " + cause_of(key, type, shown), shown.value_or("")));
}

void refuse_value(const Assignment& assignment) {
  const Location& where = assignment.origin.where;
  const ValueType& type = assignment.setting->type;
  if (assignment.origin.layer != Layer::config) {
    refuse_value(where, assignment.key, type, assignment.text);
  }
  // A stray backslash in a properties file joins the next line, perhaps a password, to a value.
  // So the value is not shown, and its usual faults are named instead.
  if (assignment.text.find("${") != std::string::npos) {
    refuse(where, "scenario.config.placeholder", arg("key", assignment.key));
  }
  if (assignment.text.find('#') != std::string::npos) {
    refuse(where, "scenario.config.comment", arg("key", assignment.key));
  }
  throw BadInput(with_lookalike_named(
      where.text() + ": " + cause_of(assignment.key, type, std::nullopt), assignment.text));
}

Resolver::Resolver(const std::vector<Assignment>& assignments, Reach reach, BrokerKind broker,
                   Location file)
    : assignments_(&assignments), reach_(reach), broker_(broker), file_(std::move(file)) {}

const Assignment* Resolver::winner(std::string_view name) const {
  const Assignment* best = nullptr;
  for (const Assignment& assignment : *assignments_) {
    if (assignment.setting->name == name && covers(assignment.reach, reach_) &&
        (best == nullptr || !outranks(*best, assignment))) {
      best = &assignment;
    }
  }
  return best;
}

const Assignment* Resolver::written(std::string_view name) const {
  const Assignment* best = winner(name);
  return best != nullptr && best->origin.layer > Layer::preset ? best : nullptr;
}

Location Resolver::where(std::initializer_list<std::string_view> names) const {
  const Assignment* latest = nullptr;
  for (const std::string_view name : names) {
    const Assignment* assignment = written(name);
    if (assignment != nullptr && (latest == nullptr || outranks(*assignment, *latest))) {
      latest = assignment;
    }
  }
  return latest == nullptr ? file_ : latest->origin.where;
}

void Resolver::derive(std::string_view name, std::string value, std::string_view reason) {
  const auto found = std::ranges::find(values_, name, &SettingValue::key);
  if (found == values_.end() || found->value == value) return;
  found->value = std::move(value);
  found->origin = {Layer::derived, {}, text::say(reason)};
}

Value Resolver::value_of(const Setting& setting) {
  const bool differs = librdkafka_ && !setting.librdkafka_fallback.empty();
  const std::string_view fallback = differs ? setting.librdkafka_fallback : setting.fallback;
  const Assignment* assignment = winner(setting.name);
  Parsed parsed = parse_value(setting.type, assignment == nullptr ? fallback : assignment->text);
  if (parsed.fit != Fit::good && assignment != nullptr) {
    if (setting.vendor().value_or(broker_) == broker_) refuse_value(*assignment);
    parsed = parse_value(setting.type, fallback);
  }
  if (setting.name == "kafka.library") librdkafka_ = parsed.value.text == "librdkafka";
  values_.push_back(
      {std::string(setting.name),
       parsed.value.text.empty() ? std::string(setting.type.nothing) : parsed.value.text,
       assignment == nullptr ? Origin{} : assignment->origin});
  return parsed.value;
}

}  // namespace acklab::scenario
