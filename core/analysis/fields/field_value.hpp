#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "core/analysis/report_names.hpp"
#include "core/scenario/expectation.hpp"

// A report read field by field, for JSON and for [expect].
namespace acklab::analysis {

struct LeftOut {};  // of this report: a sequence that is too long, or balances where there are none
struct NoSample {};  // a latency, where nothing had an effect

using Numbers = std::vector<std::int64_t>;
using Words = std::vector<std::string>;
using NumbersByName = std::vector<std::pair<std::string, std::int64_t>>;
using Anomalies = std::vector<Anomaly>;
using FieldValue = std::variant<LeftOut, NoSample, std::int64_t, double, std::string, Numbers,
                                Words, NumbersByName, Anomalies, bool, Rows>;

// With no group, the top level: the last group's figures, but the whole workload's `sent`.
FieldValue value_of(scenario::Field field, const Report& report, scenario::GroupId group = {});

}  // namespace acklab::analysis
