#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/scenario/limits.hpp"
#include "core/sim/time.hpp"

// What a key may hold. Every value arrives as text, whether from TOML, --set or a properties file.
namespace acklab::scenario {

inline constexpr std::int64_t int32_max = std::numeric_limits<std::int32_t>::max();
inline constexpr std::int64_t int64_max = std::numeric_limits<std::int64_t>::max();

enum class ValueKind : std::uint8_t {
  flag,
  number,
  vendor_time,  // a bare number of `unit`
  duration,
  duration_range,
  choice,
  choice_set,
  choice_ranking,  // a list, of which the first counts
  offset_reset,    // a choice, or "by_duration:PT1H"
  text,
  name,
  date,
};

struct Choice {
  std::string_view name;
  std::int64_t number = 0;
  bool is_synonym = false;
};

struct ValueType {
  ValueKind kind{};
  std::int64_t least = 0;  // in microseconds for a duration
  std::int64_t most = 0;
  sim::Duration unit;
  std::vector<Choice> choices;  // numbered as the enum that they stand for
  std::string_view nothing;     // a word for no value, such as "none" or "forever"
  bool takes_fraction = false;  // of a vendor's unit of time
  bool takes_script = false;    // in place of a choice

  ValueType or_word(std::string_view word) const;
  ValueType or_none() const { return or_word("none"); }
  ValueType or_fraction() const;
  ValueType or_script() const;
  ValueType with_synonym(std::string_view synonym, std::string_view choice) const;
  std::vector<std::string> choice_names() const;  // without the synonyms
};

namespace types {

ValueType flag();
ValueType number(std::int64_t least, std::int64_t most);
ValueType time_in(sim::Duration unit, std::int64_t least, std::int64_t most);
ValueType duration(sim::Duration least = {});
ValueType positive_duration();
ValueType duration_range();
ValueType choice(const std::vector<std::string_view>& names, ValueKind kind = ValueKind::choice);
ValueType free_text();
ValueType name();
ValueType date();

}  // namespace types

struct Value {
  std::string text;  // tidied: a choice is spelled as it was declared
  // Microseconds for a time, a choice's number, or a bit for each of a set. None for `nothing`.
  std::optional<std::int64_t> number;
  sim::Duration extra;  // the end of a range, or the span of "by_duration"
};

enum class Fit : std::uint8_t { good, malformed, out_of_range };

struct Parsed {
  Fit fit{};
  Value value;
};

Parsed parse_value(const ValueType& type, std::string_view text);
std::optional<std::int64_t> parse_integer(std::string_view text);
std::optional<double> parse_real(std::string_view text);

// "a whole number from 1 to 10"
std::string describe(const ValueType& type);

}  // namespace acklab::scenario
