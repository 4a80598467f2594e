#include "core/scenario/settings/value_type.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "core/scenario/dates.hpp"
#include "core/scenario/durations.hpp"
#include "core/scenario/saved_text.hpp"
#include "core/scenario/script.hpp"
#include "core/scenario/spelling.hpp"
#include "core/text/catalogue.hpp"

namespace acklab::scenario {
namespace {

using text::arg;

template <typename Number>
std::optional<Number> parse_number(std::string_view text) {
  std::string digits(trim(text));
  std::erase(digits, '_');
  if (digits.starts_with('+')) digits.erase(0, 1);
  const char* const last = std::to_address(digits.end());
  Number number{};
  const auto [end, error] = std::from_chars(digits.data(), last, number);
  if (error != std::errc{} || end != last) return std::nullopt;
  return number;
}

const Choice* find_choice(const ValueType& type, std::string_view name) {
  const auto found = std::ranges::find_if(
      type.choices, [&](const Choice& choice) { return same_name(choice.name, name); });
  if (found == type.choices.end()) return nullptr;
  return &*std::ranges::find(type.choices, found->number, &Choice::number);
}

Parsed within(const ValueType& type, std::optional<std::int64_t> number, std::string_view text) {
  if (!number) return {Fit::malformed};
  if (*number < type.least || *number > type.most) return {Fit::out_of_range};
  return {Fit::good, {std::string(text), number}};
}

Parsed parse_vendor_time(const ValueType& type, std::string_view text) {
  const std::size_t point = type.takes_fraction ? text.find('.') : std::string_view::npos;
  const bool is_whole = point == std::string_view::npos;
  const std::optional<double> fraction = is_whole ? 0.0 : parse_real(text.substr(point));
  if (!fraction || *fraction >= 1 || (!is_whole && text.starts_with('-'))) return {Fit::malformed};
  Parsed parsed = within(type, parse_integer(text.substr(0, point)), text);
  const sim::Duration rest{std::llround(*fraction * static_cast<double>(type.unit.micros))};
  if (auto& number = parsed.value.number) number = (type.unit * *number + rest).micros;
  return parsed;
}

Parsed parse_span(const ValueType& type, std::string_view text) {
  const auto span = parse_duration(text);
  return within(type, span ? std::optional(span->micros) : std::nullopt, text);
}

Parsed parse_range(const ValueType& type, std::string_view text) {
  const std::size_t dots = text.find("..");
  const Parsed low = parse_span(type, text.substr(0, dots));
  const Parsed high = parse_span(type, text.substr(dots == std::string_view::npos ? 0 : dots + 2));
  if (!low.value.number || !high.value.number) return {std::max(low.fit, high.fit)};
  if (*high.value.number < *low.value.number) return {Fit::malformed};
  return {Fit::good, {std::string(text), low.value.number, {*high.value.number}}};
}

Parsed parse_choice(const ValueType& type, std::string_view text) {
  const Choice* choice = find_choice(type, text);
  if (choice == nullptr) return {Fit::malformed};
  return {Fit::good, {std::string(choice->name), choice->number}};
}

Parsed parse_choices(const ValueType& type, std::string_view text) {
  const bool ranked = type.kind == ValueKind::choice_ranking;
  std::vector<std::string> names;
  std::int64_t number = 0;
  // On a command line, a list may come with TOML's brackets and quotes.
  std::string items(text);
  std::erase_if(items, [](char mark) {
    return std::string_view("[]\"'").find(mark) != std::string_view::npos;
  });
  for (const std::string& item : split(items, ',')) {
    // Java ranks classes, which may come with their package.
    const Choice* choice = find_choice(type, ranked ? item.substr(item.rfind('.') + 1) : item);
    if (choice == nullptr) return {Fit::malformed};
    if (!ranked) number |= std::int64_t{1} << choice->number;
    if (ranked && names.empty()) number = choice->number;
    names.emplace_back(choice->name);
  }
  if (ranked && names.empty()) return {Fit::malformed};
  return {Fit::good, {join(names), number}};
}

Parsed parse_offset_reset(const ValueType& type, std::string_view text) {
  const std::size_t colon = text.find(':');
  Parsed parsed = parse_choice(type, text.substr(0, colon));
  const bool takes_span = parsed.value.text == "by_duration";
  if (takes_span != (colon != std::string_view::npos)) return {Fit::malformed};
  if (!takes_span) return parsed;
  const auto span = parse_iso_duration(text.substr(colon + 1));
  if (!span) return {Fit::malformed};
  parsed.value.text = text;
  parsed.value.extra = *span;
  return parsed;
}

Parsed parse_day(std::string_view text) {
  const std::optional<Date> date = parse_date(text);
  return date ? Parsed{Fit::good, {spell_date(*date), date->value}} : Parsed{Fit::malformed};
}

Parsed parse_name(std::string_view text) {
  const bool is_plain = std::ranges::none_of(text, [](char letter) {
    return static_cast<unsigned char>(letter) < ' ' || letter == '"' || letter == '\\' ||
           letter == '=' || letter == '\x7f';
  });
  if (!is_plain || text.empty() || std::cmp_greater(text.size(), limits::name_length)) {
    return {Fit::malformed};
  }
  return {Fit::good, {std::string(text)}};
}

std::string describe_kind(const ValueType& type) {
  const std::string choices = join(type.choice_names());
  const bool bounded = type.most < int32_max;
  const auto ranged = [&](std::string_view kind) {
    return text::say(bounded ? "scenario.type.between" : "scenario.type.from",
                     arg("kind", text::say(kind)), arg("least", type.least),
                     arg("most", type.most));
  };
  switch (type.kind) {
    case ValueKind::flag:
      return text::say("scenario.type.flag");
    case ValueKind::number:
      return ranged("scenario.type.number");
    case ValueKind::vendor_time:
      return ranged("scenario.type.number_of." + spell_duration(type.unit));
    case ValueKind::duration:
      return text::say(type.least > 0 ? "scenario.type.positive_duration"
                                      : "scenario.type.duration");
    case ValueKind::duration_range:
      return text::say("scenario.type.duration_range");
    case ValueKind::date:
      return text::say("scenario.type.date");
    case ValueKind::choice:
      if (type.choices.size() == 1) return text::say("scenario.type.only", arg("choice", choices));
      return text::say("scenario.type.choice", arg("choices", choices));
    case ValueKind::choice_set:
    case ValueKind::choice_ranking:
      return text::say("scenario.type.choices", arg("choices", choices));
    case ValueKind::offset_reset:
      return text::say("scenario.type.offset_reset", arg("choices", choices));
    case ValueKind::name:
      return text::say("scenario.type.name");
    case ValueKind::text:
      break;
  }
  return text::say("scenario.type.text");
}

}  // namespace

ValueType ValueType::or_word(std::string_view word) const {
  ValueType type = *this;
  type.nothing = word;
  return type;
}

ValueType ValueType::or_fraction() const {
  ValueType type = *this;
  type.takes_fraction = true;
  return type;
}

ValueType ValueType::or_script() const {
  ValueType type = *this;
  type.takes_script = true;
  return type;
}

ValueType ValueType::with_synonym(std::string_view synonym, std::string_view choice) const {
  const Choice* meant = find_choice(*this, choice);
  if (meant == nullptr) throw std::logic_error("a synonym of no choice");
  ValueType type = *this;
  type.choices.push_back({synonym, meant->number, true});
  return type;
}

std::vector<std::string> ValueType::choice_names() const {
  std::vector<std::string> names;
  for (const Choice& choice : choices) {
    if (!choice.is_synonym) names.emplace_back(choice.name);
  }
  return names;
}

namespace types {

ValueType flag() {
  return choice({"false", "true"}, ValueKind::flag);
}

ValueType number(std::int64_t least, std::int64_t most) {
  return {ValueKind::number, least, most};
}

ValueType time_in(sim::Duration unit, std::int64_t least, std::int64_t most) {
  return {ValueKind::vendor_time, least, most, unit};
}

ValueType duration(sim::Duration least) {
  return {ValueKind::duration, least.micros, limits::time.micros};
}

ValueType positive_duration() {
  return duration({1});
}

ValueType duration_range() {
  return {ValueKind::duration_range, 0, limits::time.micros};
}

ValueType choice(const std::vector<std::string_view>& names, ValueKind kind) {
  ValueType type{kind};
  for (const std::string_view name : names)
    type.choices.push_back({name, std::ssize(type.choices)});
  return type;
}

ValueType free_text() {
  return {ValueKind::text};
}

ValueType date() {
  return {ValueKind::date};
}

ValueType name() {
  return {ValueKind::name};
}

}  // namespace types

std::optional<std::int64_t> parse_integer(std::string_view text) {
  return parse_number<std::int64_t>(text);
}

std::optional<double> parse_real(std::string_view text) {
  const auto number = parse_number<double>(text);
  return number && std::isfinite(*number) ? number : std::nullopt;
}

Parsed parse_value(const ValueType& type, std::string_view text) {
  text = trim(text);
  if (type.takes_script && is_script(text)) return {Fit::good, {std::string(text)}};
  const std::string plain = with_plain_spaces(text);
  if (type.kind != ValueKind::text) text = trim(plain);
  if (!type.nothing.empty() && same_name(text, type.nothing)) return {};
  switch (type.kind) {
    case ValueKind::number:
      return within(type, parse_integer(text), text);
    case ValueKind::vendor_time:
      return parse_vendor_time(type, text);
    case ValueKind::duration:
      return parse_span(type, text);
    case ValueKind::duration_range:
      return parse_range(type, text);
    case ValueKind::date:
      return parse_day(text);
    case ValueKind::flag:
    case ValueKind::choice:
      return parse_choice(type, text);
    case ValueKind::choice_set:
    case ValueKind::choice_ranking:
      return parse_choices(type, text);
    case ValueKind::offset_reset:
      return parse_offset_reset(type, text);
    case ValueKind::name:
      return parse_name(text);
    case ValueKind::text:
      break;
  }
  return {Fit::good, {std::string(text)}};
}

std::string describe(const ValueType& type) {
  const std::string kind = describe_kind(type);
  if (type.takes_script) return text::say("script.type", arg("kind", kind));
  return type.nothing.empty()
             ? kind
             : text::say("scenario.type.or_word", arg("kind", kind), arg("word", type.nothing));
}

}  // namespace acklab::scenario
