#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

#include <catch2/catch_test_macros.hpp>

#include "core/scenario/load.hpp"

namespace acklab::scenario::testing {

inline ScenarioFile file_of(const std::string& text, const LoadOptions& options = {}) {
  return load({"s.toml", text}, options);
}

inline Scenario scenario_of(const std::string& text, const LoadOptions& options = {}) {
  return file_of(text, options).base.scenario;
}

// Empty if it loads.
inline std::string error_of(const std::string& text, const LoadOptions& options = {}) {
  try {
    file_of(text, options);
  } catch (const BadInput& error) {
    return error.what();
  }
  return {};
}

inline bool has(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

struct Refusal {
  std::string text;
  int line;  // 0 for the file as a whole
  std::string cause;
};

inline void check_refusals(std::initializer_list<Refusal> refusals,
                           const std::string& before = "") {
  for (const auto& [text, line, cause] : refusals) {
    const std::string error = error_of(before + text);
    CAPTURE(text, error, cause);
    CHECK(error.starts_with(line == 0 ? "s.toml: " : "s.toml:" + std::to_string(line) + ": "));
    CHECK(has(error, cause));
  }
}

}  // namespace acklab::scenario::testing
