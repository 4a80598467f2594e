#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace acklab::cli {

enum class Outcome : std::uint8_t { passed, failed, bad_input, skipped };

inline constexpr auto outcome_names =
    std::to_array<std::string_view>({"passed", "failed", "bad_input", "skipped"});

constexpr std::string_view name_of(Outcome outcome) {
  return outcome_names.at(static_cast<std::size_t>(outcome));
}

// A scenario or one of its lanes, checked against its [expect].
struct TestCase {
  std::string file;
  std::string lane;  // empty for the base scenario
  Outcome outcome{};
  std::vector<std::string> messages;  // why it did not pass
};

inline std::ptrdiff_t count_of(const std::vector<TestCase>& cases, Outcome outcome) {
  return std::ranges::count(cases, outcome, &TestCase::outcome);
}

std::string junit_xml(const std::vector<TestCase>& cases);

}  // namespace acklab::cli
