#include "core/scenario/dates.hpp"

#include <algorithm>
#include <chrono>

#include <fmt/format.h>

#include "core/scenario/settings/value_type.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::scenario {
namespace {

constexpr std::int64_t first_year = 1970;
constexpr std::int64_t last_year = 2199;

}  // namespace

std::optional<Date> date_of(std::int64_t year, std::int64_t month, std::int64_t day_of_month) {
  if (year < first_year || year > last_year || month < 1 || month > 12 || day_of_month < 1 ||
      day_of_month > 31) {
    return std::nullopt;
  }
  const auto date = std::chrono::year(static_cast<int>(year)) / static_cast<int>(month) /
                    static_cast<int>(day_of_month);
  if (!date.ok()) return std::nullopt;
  return Date{
      static_cast<std::uint32_t>(std::chrono::sys_days(date).time_since_epoch().count() + 1)};
}

std::optional<Date> parse_date(std::string_view text) {
  const std::vector<std::string> parts = split(text, text.find('/') < text.size() ? '/' : '-');
  if (parts.size() != 3) return std::nullopt;
  const auto part = [&](std::size_t index) { return parse_integer(parts[index]).value_or(0); };
  return date_of(part(0), part(1), part(2));
}

std::string spell_date(Date date) {
  const std::chrono::year_month_day civil(std::chrono::sys_days(std::chrono::days(date.value - 1)));
  return fmt::format("{}-{:02}-{:02}", static_cast<int>(civil.year()),
                     static_cast<unsigned>(civil.month()), static_cast<unsigned>(civil.day()));
}

Date days_after(Date date, std::int64_t days) {
  const std::int64_t last = date_of(last_year, 12, 31)->value;
  return {static_cast<std::uint32_t>(std::clamp<std::int64_t>(date.value + days, 1, last))};
}

sim::Duration unix_time_of(Date date) {
  return one_day * (date.value - 1);
}

}  // namespace acklab::scenario
