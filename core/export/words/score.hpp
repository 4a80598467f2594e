#pragma once

#include <vector>

#include "core/analysis/lake/lake_run.hpp"
#include "core/export/words/sign.hpp"

namespace acklab::exports {

struct Finding {
  std::string words;
  Tone tone = Tone::neutral;
};

struct Counts {
  std::int64_t lost = 0;
  std::int64_t duplicates = 0;
  std::int64_t third = 0;  // order breaks, or failures
  std::string footnote;
};

struct Score {
  std::int64_t figure = 0;  // the money, the revenue, or the rows
  std::string of;
  std::vector<Finding> findings;
  Counts counts;
};

// Of the last consumer group, where there are several.
Score score_of(const PlayedLane& lane, analysis::Cursor cursor);
// What is wrong with a group's money at the cursor, worst first. "Correct" only at the end.
std::vector<Finding> verdict_of(const PlayedLane& lane, scenario::GroupId group,
                                analysis::Cursor cursor);
// How a run ended, if there is more to say than that it drained.
std::string ending_of(const analysis::Report& report);
// What a reader's rows come to: "5,000 twice". No words if they are right.
Sign sign_of(const analysis::TableView& view);

}  // namespace acklab::exports
