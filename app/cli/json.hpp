#pragma once

#include <string>
#include <vector>

#include "app/cli/commands.hpp"
#include "app/cli/test_case.hpp"

// What each command prints for --json: one object on one line.
namespace acklab::cli {

std::string report_json(const analysis::Report& report);
std::string lanes_json(const std::vector<LaneResult>& results);
std::string settings_json(const scenario::ScenarioFile& file, const scenario::Lane& lane);
std::string tests_json(const std::vector<TestCase>& cases);

}  // namespace acklab::cli
