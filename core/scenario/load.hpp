#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "core/scenario/scenario.hpp"

namespace acklab::scenario {

enum class Semantics : std::uint8_t { at_most_once, at_least_once, exactly_once, vendor_defaults };

// Input that cannot be used. The message is ready to show: "file:line: cause".
class BadInput : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct SourceText {
  std::string name;  // for messages
  std::string text;
};

struct LoadOptions {
  std::vector<std::string> overrides;  // "key=value", as given to --set
};

// A scenario, and what the file says about it that a run must not depend on.
struct Lane {
  std::string name;
  Semantics semantics{};
  Scenario scenario;
};

struct ScenarioFile {
  Lane base;
  std::vector<Lane> lanes;  // the three semantics, if the file has none
  std::vector<std::string> warnings;
};

ScenarioFile load(const SourceText& source, const LoadOptions& options = {});

}  // namespace acklab::scenario
