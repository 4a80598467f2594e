#pragma once

#include "app/gui/words/event_words.hpp"
#include "app/gui/words/lane_words.hpp"
#include "core/analysis/batch/batch_run.hpp"
#include "core/analysis/lake/lake_run.hpp"

// How a lane of the batch or lake lab stands at a cursor, in words.
namespace acklab::gui {

struct Counts {
  std::int64_t lost = 0;
  std::int64_t duplicates = 0;
  std::int64_t third = 0;  // order breaks, or failures
  std::string footnote;
};

struct Score {
  std::int64_t figure = 0;  // the revenue, or the rows
  std::string of;
  std::vector<Finding> findings;
  Counts counts;
};

Score score_of(const LaneRun& lane, analysis::Cursor cursor);

Traits data_traits_of(const scenario::Scenario& scenario);
std::string data_story_of(const scenario::Scenario& scenario);

// What a node is at, most important first.
std::vector<Sign> doings_of(const LaneRun& lane, sim::NodeId node, analysis::Cursor cursor);

// What the orchestrator makes of a try.
Sign standing_of(const LaneRun& lane, batch::TryId id, analysis::Cursor cursor);

// What a reader's rows come to: "5,000 twice". No words if they are right.
Sign sign_of(const analysis::TableView& view);

}  // namespace acklab::gui
