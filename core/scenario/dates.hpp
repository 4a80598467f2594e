#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/sim/ids.hpp"
#include "core/sim/time.hpp"

namespace acklab::scenario {

// A day from 1970 to 2199, counted from 1. It is the batch lab's subject.
using Date = sim::Subject;

inline constexpr sim::Duration one_day = sim::minutes(std::int64_t{24} * 60);

std::optional<Date> date_of(std::int64_t year, std::int64_t month, std::int64_t day_of_month);
// Year first: "2026-01-10", "2026/1/10".
std::optional<Date> parse_date(std::string_view text);
std::string spell_date(Date date);

// It stops at the ends of the calendar.
Date days_after(Date date, std::int64_t days);
// Its first instant, from the start of 1970.
sim::Duration unix_time_of(Date date);

}  // namespace acklab::scenario
