#pragma once

#include <memory>

#include "app/gui/session/comparison.hpp"

namespace acklab::gui {

// The layout of a lane's diagram under a filter. A long one is worked out on another thread, and
// the last one is shown meanwhile.
class FilteredLayout {
 public:
  FilteredLayout();
  FilteredLayout(const FilteredLayout&) = delete;
  FilteredLayout& operator=(const FilteredLayout&) = delete;
  ~FilteredLayout();

  // Of the comparison's first lane. Returns true if `shown` is now another layout.
  bool update(const std::shared_ptr<const Comparison>& comparison,
              const analysis::sequence::Filter& filter);
  const analysis::sequence::Layout& shown() const { return *shown_; }
  bool is_waiting() const { return work_ != nullptr; }

 private:
  struct Work;

  void show(analysis::sequence::Layout layout);

  std::weak_ptr<const Comparison> comparison_;
  const analysis::sequence::Layout* shown_ = nullptr;  // the lane's own, or `filtered_`
  analysis::sequence::Layout filtered_;
  std::unique_ptr<Work> work_;
};

}  // namespace acklab::gui
