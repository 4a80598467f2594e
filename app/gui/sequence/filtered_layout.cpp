#include "app/gui/sequence/filtered_layout.hpp"

#include <future>

namespace acklab::gui {
namespace {

using analysis::sequence::Filter;
using analysis::sequence::Layout;

constexpr std::size_t most_items_within_a_frame = 5000;

}  // namespace

struct FilteredLayout::Work {
  std::weak_ptr<const Comparison> comparison;
  std::future<Layout> layout;
};

FilteredLayout::FilteredLayout() = default;
FilteredLayout::~FilteredLayout() = default;

void FilteredLayout::show(Layout layout) {
  filtered_ = std::move(layout);
  shown_ = &filtered_;
}

bool FilteredLayout::update(const std::shared_ptr<const Comparison>& comparison,
                            const Filter& filter) {
  const Layout& whole = comparison->lanes.front()->diagram;
  bool is_new = comparison_.lock() != comparison;
  if (is_new) {
    comparison_ = comparison;
    shown_ = &whole;
  }
  if (work_ && work_->layout.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
    if (work_->comparison.lock() == comparison) {
      show(work_->layout.get());
      is_new = true;
    }
    work_.reset();
  }
  if (shown_->filter == filter) return is_new;

  if (filter == whole.filter) {
    shown_ = &whole;
  } else if (whole.sequence->items.size() <= most_items_within_a_frame) {
    show(lay_out(*whole.sequence, filter));
  } else {
    if (work_) return is_new;
    const auto work = [](std::shared_ptr<const Comparison> kept_alive, const Filter& wanted) {
      const std::shared_ptr<const Comparison> run = std::move(kept_alive);
      return lay_out(*run->lanes.front()->diagram.sequence, wanted);
    };
    work_ = std::make_unique<Work>(comparison,
                                   std::async(std::launch::async, work, comparison, filter));
    return is_new;
  }
  return true;
}

}  // namespace acklab::gui
