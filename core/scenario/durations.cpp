#include "core/scenario/durations.hpp"

#include <array>

#include "core/scenario/spelling.hpp"
#include "core/text/catalogue.hpp"
#include "core/text/numbers.hpp"

namespace acklab::scenario {
namespace {

using sim::Duration;
using text::arg;

struct Unit {
  Duration length;
  std::string_view symbol;
  std::string_view other_spellings;
  std::string_view phrase;
};

constexpr auto units = std::to_array<Unit>({
    {sim::minutes(1440), "d", "day days", "scenario.duration.days"},
    {sim::minutes(60), "h", "hr hrs hour hours", "scenario.duration.hours"},
    {sim::minutes(1), "m", "min mins minute minutes", "scenario.duration.minutes"},
    {sim::seconds(1), "s", "sec secs second seconds", "scenario.duration.seconds"},
    {sim::milliseconds(1), "ms", "msec millisecond milliseconds", "scenario.duration.millis"},
    {Duration{1}, "us", "µs μs microsecond microseconds", "scenario.duration.micros"},
});

std::optional<Duration> unit_named(std::string_view name) {
  for (const Unit& unit : units) {
    if (name == unit.symbol) return unit.length;
  }
  for (const Unit& unit : units) {
    for (const std::string& spelling : split(unit.other_spellings, ' ')) {
      if (name == spelling) return unit.length;
    }
  }
  return std::nullopt;
}

std::string_view take_until(std::string_view& text, std::size_t end) {
  const std::string_view taken = text.substr(0, end);
  text.remove_prefix(taken.size());
  return taken;
}

// In whole numbers, so that every platform reads the same value.
std::optional<Duration> scale(std::string_view number, Duration unit) {
  const std::string_view whole = take_until(number, number.find('.'));
  const std::string_view fraction = number.substr(number.empty() ? 0 : 1);
  if (whole.size() + fraction.size() == 0 || fraction.find('.') != std::string_view::npos) {
    return std::nullopt;
  }
  Duration span;
  for (const char digit : whole) span = span * 10 + unit * (digit - '0');
  Duration part;
  for (std::size_t place = fraction.size(); place > 0; --place) {
    part = (part + unit * (fraction[place - 1] - '0')) / 10;
  }
  return span + part;
}

std::string in_tenths(std::int64_t tenths, const Unit& unit) {
  std::string number = std::to_string(tenths / 10);
  if (tenths % 10 != 0) number += "." + std::to_string(tenths % 10);
  return text::say(unit.phrase, arg("number", text::with_decimal_mark(number)));
}

std::int64_t rounded(Duration span, Duration step) {
  return (span.micros + (step.micros / 2)) / step.micros;
}

std::string in_two_units(Duration span, const Unit& large, const Unit& small) {
  const std::int64_t per_large = large.length.micros / small.length.micros;
  const std::int64_t count = rounded(span, small.length);
  std::string words = in_tenths(count / per_large * 10, large);
  if (count % per_large != 0) words += " " + in_tenths(count % per_large * 10, small);
  return words;
}

}  // namespace

std::optional<Duration> parse_duration(std::string_view text) {
  constexpr std::string_view digits = "0123456789.";
  const std::string lowered = lower_case(trim(text));
  if (lowered == "0") return Duration{};
  if (lowered.empty()) return std::nullopt;
  Duration total;
  for (std::string_view rest = lowered; !rest.empty();) {
    const std::string_view number = take_until(rest, rest.find_first_not_of(digits));
    const auto unit = unit_named(trim(take_until(rest, rest.find_first_of(digits))));
    const auto span = unit ? scale(number, *unit) : std::nullopt;
    if (!span) return std::nullopt;
    total = total + *span;
  }
  return total;
}

std::optional<Duration> parse_iso_duration(std::string_view text) {
  std::string lowered = lower_case(trim(text));
  const std::size_t time = lowered.find('t');
  // Before the T, an M is months, which have no one length.
  if (!lowered.starts_with('p') || lowered.find_first_of("hms") < time) return std::nullopt;
  if (time != std::string::npos) lowered.erase(time, 1);
  return parse_duration(lowered.substr(1));
}

std::string format_duration(Duration span) {
  const auto& [day, hour, minute, second, milli, micro] = units;
  if (span >= sim::forever) return text::say("scenario.duration.forever");
  if (span.micros < 0) return "-" + format_duration(Duration{} - span);
  if (span.micros == 0) return in_tenths(0, second);
  if (span < milli.length) return in_tenths(span.micros * 10, micro);
  if (const auto tenths = rounded(span, milli.length / 10); tenths < 10'000) {
    return in_tenths(tenths, milli);
  }
  if (const auto tenths = rounded(span, second.length / 10); tenths < 1200) {
    return in_tenths(tenths, second);
  }
  if (span < hour.length) return in_two_units(span, minute, second);
  if (span < day.length * 2) return in_two_units(span, hour, minute);
  return in_two_units(span, day, hour);
}

std::string spell_duration(Duration span) {
  if (span >= sim::forever) return "forever";
  for (const Unit& unit : units) {
    if (span >= unit.length && span.micros % unit.length.micros == 0) {
      return std::to_string(span.micros / unit.length.micros) + std::string(unit.symbol);
    }
  }
  return "0s";
}

}  // namespace acklab::scenario
