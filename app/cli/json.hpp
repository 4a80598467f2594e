#pragma once

#include <string>
#include <vector>

#include "app/cli/commands.hpp"
#include "app/cli/reported_run.hpp"
#include "app/cli/test_case.hpp"
#include "app/gui/session/library.hpp"
#include "core/analysis/explain/answers.hpp"
#include "core/analysis/search/search.hpp"
#include "core/export/run_file/replay.hpp"

// What each command prints for --json: one object on one line.
namespace acklab::cli {

struct Explained {
  scenario::MessageId message;  // if only one was asked about
  analysis::Story story;
  std::vector<analysis::Answer> answers;
  std::size_t unanswered = 0;
};

std::string explanations_json(const Explained& explained, const analysis::Report& report);
std::string report_json(const LaneResult& result);
std::string lanes_json(const std::vector<LaneResult>& results);
std::string settings_json(const scenario::ScenarioFile& file, const scenario::Lane& lane);
std::string search_json(const analysis::SearchResult& result);
std::string library_json(const std::vector<gui::LibraryEntry>& library);
std::string tests_json(const std::vector<TestCase>& cases);
std::string replay_json(const exports::Replay& replay);

}  // namespace acklab::cli
