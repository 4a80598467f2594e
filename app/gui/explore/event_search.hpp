#pragma once

#include <memory>
#include <vector>

#include "app/gui/session/comparison.hpp"
#include "core/analysis/timeline/event_filter.hpp"

namespace acklab::gui {

// The records of a lane that a filter admits. A long trace is searched on another thread, and the
// list grows as it goes.
class EventSearch {
 public:
  // Searches its first lane, and keeps it alive only while the search goes on.
  EventSearch(const std::shared_ptr<const Comparison>& comparison, analysis::EventFilter filter);
  EventSearch(const EventSearch&) = delete;
  EventSearch& operator=(const EventSearch&) = delete;
  ~EventSearch();

  bool is_of(const Comparison* comparison, const analysis::EventFilter& filter) const {
    return comparison == comparison_.lock().get() && filter == filter_;
  }

  // Takes in what has been found since the last call.
  void update();
  bool is_done() const { return searched_ == records_; }
  std::size_t percent_done() const { return 100 * searched_ / records_; }

  std::size_t size() const { return filter_.admits_all() ? searched_ : found_.size(); }
  sim::RecordId operator[](std::size_t row) const {
    return filter_.admits_all() ? sim::RecordId::at(row) : found_[row];
  }
  std::size_t rows_up_to(sim::RecordId record) const;

 private:
  struct Background;

  std::weak_ptr<const Comparison> comparison_;
  std::size_t records_;
  analysis::EventFilter filter_;
  std::vector<sim::RecordId> found_;
  std::size_t searched_ = 0;
  std::unique_ptr<Background> background_;  // last, so that it stops before the rest is destroyed
};

}  // namespace acklab::gui
