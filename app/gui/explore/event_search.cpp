#include "app/gui/explore/event_search.hpp"

#include <mutex>
#include <thread>

namespace acklab::gui {
namespace {

// About a millisecond's work, which is the longest that a frame waits for a search.
constexpr std::size_t stretch = 512;

// Searches one stretch from `first`, and returns its end.
std::size_t search(const LaneRun& lane, const analysis::EventFilter& filter, std::size_t first,
                   std::vector<sim::RecordId>& found) {
  const std::size_t end = std::min(first + stretch, lane.run.trace.size());
  for (std::size_t index = first; index < end; ++index) {
    const auto id = sim::RecordId::at(index);
    if (filter.admits(lane.run, lane.lane.scenario.broker, id)) found.push_back(id);
  }
  return end;
}

}  // namespace

struct EventSearch::Background {
  std::mutex mutex;
  std::vector<sim::RecordId> found;
  std::size_t searched = 0;
  std::jthread thread;
};

EventSearch::EventSearch(const std::shared_ptr<const Comparison>& comparison,
                         analysis::EventFilter filter)
    : comparison_(comparison),
      records_(comparison->lanes.front()->run.trace.size()),
      filter_(std::move(filter)) {
  searched_ =
      filter_.admits_all() ? records_ : search(*comparison->lanes.front(), filter_, 0, found_);
  if (is_done()) return;
  background_ = std::make_unique<Background>();
  background_->searched = searched_;
  background_->thread = std::jthread([this, comparison, &background = *background_,
                                      next = searched_](const std::stop_token& stop) mutable {
    while (next < records_ && !stop.stop_requested()) {
      std::vector<sim::RecordId> found;
      next = search(*comparison->lanes.front(), filter_, next, found);
      const std::scoped_lock lock(background.mutex);
      background.found.insert(background.found.end(), found.begin(), found.end());
      background.searched = next;
    }
  });
}

EventSearch::~EventSearch() = default;

void EventSearch::update() {
  if (is_done()) return;
  const std::scoped_lock lock(background_->mutex);
  found_.insert(found_.end(), background_->found.begin(), background_->found.end());
  background_->found.clear();
  searched_ = background_->searched;
}

std::size_t EventSearch::rows_up_to(sim::RecordId record) const {
  if (filter_.admits_all()) return std::min<std::size_t>(record.value + 1, size());
  return static_cast<std::size_t>(std::ranges::upper_bound(found_, record) - found_.begin());
}

}  // namespace acklab::gui
