#pragma once

#include <array>
#include <string_view>

#include "core/analysis/report.hpp"
#include "core/scenario/expectation.hpp"

// As JSON and run files spell them. One that has been released never changes.
namespace acklab::analysis {

inline constexpr auto anomaly_names =
    std::to_array<std::string_view>({"stored_twice", "redelivery", "duplicate", "order_break",
                                     "lost", "dead_lettered", "phantom", "failed"});

constexpr std::string_view name_of(Status status) {
  return scenario::status_names.at(static_cast<std::size_t>(status));
}

constexpr std::string_view name_of(AnomalyKind kind) {
  return anomaly_names.at(static_cast<std::size_t>(kind));
}

}  // namespace acklab::analysis
