#include "core/analysis/sequence/layout.hpp"

#include <algorithm>
#include <optional>

#include "core/analysis/sequence/waits.hpp"

namespace acklab::analysis::sequence {
namespace {

using sim::EngineEvent;
using sim::Instant;

constexpr Depth margin = 4;
constexpr Depth slant = 3;
constexpr Depth symbol_reach = 4;  // of a cross or a clock, from its line
constexpr Depth note_height = 20;
constexpr Depth fold_height = 36;
constexpr Depth tallest_row = fold_height;
constexpr Depth breath = 5;  // after a lull that is too short to fold
constexpr Depth between_times = 30;
constexpr sim::Duration shortest_lull = sim::milliseconds(50);

bool changes_life(const sim::Record& record) {
  return record.kind == EngineEvent::node_crashed || record.kind == EngineEvent::node_paused ||
         record.kind == EngineEvent::node_stopped || record.kind == EngineEvent::node_started ||
         record.kind == EngineEvent::node_resumed;
}

std::optional<Outage> outage_after(const sim::Record& record) {
  if (record.kind == EngineEvent::node_crashed) return Outage::crashed;
  if (record.kind == EngineEvent::node_paused) return Outage::frozen;
  if (record.kind == EngineEvent::node_stopped) return Outage::absent;
  return std::nullopt;
}

class Sieve {
 public:
  Sieve(const Sequence& sequence, const Filter& filter)
      : sequence_(sequence),
        filter_(filter),
        shown_(sequence.lifelines.all.size(), !filter.message) {
    if (filter.message) follow_message();
    for (const LifelineId hidden : filter.hidden_lifelines) {
      if (hidden.value < shown_.size()) shown_[hidden.value] = false;
    }
  }

  bool shows(LifelineId lifeline) const { return shown_[lifeline.value]; }

  bool passes(const Item& item) const {
    if (filter_.hides(item.topic) || !shows(item.from) || !shows(item.to)) return false;
    const Instant time = sequence_.time_of(item);
    if (time < filter_.from || time > filter_.to) return false;
    if (!filter_.message) return true;
    if (item.message_count > 0) return sequence_.is_about(item, filter_.message);
    const bool lasts = item.form == Form::note && changes_life(sequence_[item.record]);
    return time <= story_ends_ && (lasts ? item.other_end : item.record) >= story_begins_;
  }

 private:
  // The story is told with the lifelines that the message meets, and any that fail meanwhile.
  void follow_message() {
    for (const Item& item : sequence_.items) {
      if (!sequence_.is_about(item, filter_.message)) continue;
      if (!story_begins_) story_begins_ = item.record;
      story_ends_ = sequence_.time_of(item);
      if (!filter_.hides(item.topic)) shown_[item.from.value] = shown_[item.to.value] = true;
    }
    if (!story_begins_) return;
    for (const Item& item : sequence_.items) {
      if (sequence_.time_of(item) > story_ends_) break;
      const bool fails = item.mark == Mark::crash || item.mark == Mark::freeze;
      if (fails && item.other_end >= story_begins_) shown_[item.from.value] = true;
    }
  }

  const Sequence& sequence_;
  const Filter& filter_;
  std::vector<bool> shown_;
  sim::RecordId story_begins_;
  Instant story_ends_;
};

// Puts each row as high as it can go: clear of those above, and below what it follows from.
class Packer {
 public:
  explicit Packer(Layout& layout)
      : layout_(layout),
        sequence_(*layout.sequence),
        last_touch_(layout.columns.size()),
        outages_(layout.columns.size()),
        lull_(std::max(shortest_lull, sequence_.scenario->latency.longest * 3)) {}

  void place(std::uint32_t index) {
    const Item& item = sequence_.items[index];
    const Instant time = sequence_.time_of(item);
    if (!layout_.rows.empty() && time != last_time_) let_time_pass(index, time);
    settle_hidden_changes();

    Row row{.item = index};
    const Shape shape = layout_.shape_of(row);
    const std::size_t from = layout_.column_of[item.from.value];
    const std::size_t to = layout_.column_of[item.to.value];
    top_ = std::max({top_, last_touch_[from] - shape.line_start, last_touch_[to] - shape.line_end});
    for (const Taken& box : taken_) {
      if (box.first_half <= shape.last_half && shape.first_half <= box.last_half) {
        top_ = std::max(top_, box.bottom);
      }
    }
    std::erase_if(taken_, [this](const Taken& box) { return box.bottom <= top_; });
    taken_.push_back({shape.first_half, shape.last_half, top_ + shape.height});
    bottom_ = std::max(bottom_, top_ + shape.height);
    last_touch_[from] = top_ + shape.line_start;
    last_touch_[to] = top_ + shape.line_end;

    row.top = top_;
    row.shows_time = time != time_shown_ && top_ >= next_time_from_;
    if (row.shows_time) {
      time_shown_ = time;
      next_time_from_ = top_ + between_times;
    }
    last_time_ = time;
    layout_.rows.push_back(row);
  }

  // A lifeline shows its outages whether or not the filter lets their notes through.
  void change_life(const Item& item, bool is_placed) {
    if (is_placed) return change_life_at(item, last_touch_[layout_.column_of[item.from.value]]);
    hidden_changes_.push_back(&item);
  }

  void finish() {
    settle_hidden_changes();
    layout_.height = bottom_ + 2 * margin;
    for (std::size_t column = 0; column < outages_.size(); ++column) {
      end_outage(column, layout_.height);
    }
  }

 private:
  struct Taken {
    std::size_t first_half;
    std::size_t last_half;
    Depth bottom;
  };

  void let_time_pass(std::uint32_t index, Instant until) {
    top_ += slant;
    if (until - last_time_ < lull_) return;
    const Wait wait = wait_before(sequence_, sequence_.items[index], last_time_);
    if (wait.is_worth_folding) {
      layout_.rows.push_back({index, bottom_, wait.ended_by, true});
      bottom_ += fold_height;
    } else {
      bottom_ += breath;
    }
    top_ = next_time_from_ = bottom_;
  }

  // They wait for the next row, since only that shows whether they fall within a fold.
  void settle_hidden_changes() {
    for (const Item* item : hidden_changes_) {
      Depth depth = layout_.rows.empty() ? 0 : bottom_;
      if (!layout_.rows.empty() && layout_.rows.back().is_fold) {
        depth = std::max(layout_.rows.back().top, layout_.depth_at(sequence_.time_of(*item)));
      }
      change_life_at(*item, depth);
    }
    hidden_changes_.clear();
  }

  void change_life_at(const Item& item, Depth depth) {
    const std::size_t column = layout_.column_of[item.from.value];
    end_outage(column, depth);
    if (const auto outage = outage_after(sequence_[item.record])) {
      outages_[column] = Stretch{.top = depth, .outage = *outage};
    }
  }

  void end_outage(std::size_t column, Depth depth) {
    std::optional<Stretch>& outage = outages_[column];
    if (outage && depth > outage->top) {
      layout_.columns[column].stretches.push_back({outage->top, depth, outage->outage});
    }
    outage.reset();
  }

  Layout& layout_;
  const Sequence& sequence_;
  std::vector<Depth> last_touch_;  // by column
  std::vector<std::optional<Stretch>> outages_;
  std::vector<const Item*> hidden_changes_;  // of life, since the last row
  sim::Duration lull_;
  std::vector<Taken> taken_;  // the boxes that reach below `top_`
  Depth top_ = margin;
  Depth bottom_ = margin;
  Instant last_time_;
  Instant time_shown_ = sim::never;
  Depth next_time_from_ = 0;
};

}  // namespace

std::span<const Stretch> Column::stretches_between(Depth top, Depth bottom) const {
  const auto first = std::ranges::upper_bound(stretches, top, {}, &Stretch::bottom);
  return {first, std::ranges::lower_bound(first, stretches.end(), bottom, {}, &Stretch::top)};
}

Instant Layout::time_of(const Row& row) const {
  return sequence->time_of(item_of(row.is_fold ? rows[index_of(row) - 1] : row));
}

sim::Duration Layout::length_of(const Row& fold) const {
  return sequence->time_of(item_of(fold)) - time_of(fold);
}

Shape Layout::shape_of(const Row& row) const {
  if (row.is_fold)
    return {fold_height, fold_height / 2, fold_height / 2, 0, 2 * columns.size() - 1};
  const Item& item = item_of(row);
  const std::size_t from = column_of[item.from.value];
  const std::size_t to = column_of[item.to.value];
  if (item.form == Form::note) {
    // A long one may reach almost to the lifelines beside its own.
    return {note_height, note_height / 2, note_height / 2, std::max<std::size_t>(2 * from, 1) - 1,
            std::min(2 * from + 2, 2 * columns.size() - 1)};
  }
  const bool has_symbol = item.mark == Mark::dropped || item.mark == Mark::delayed;
  Shape shape{.line_start = label_height + (has_symbol ? symbol_reach + 1 : 0),
              .first_half = 2 * std::min(from, to) + 1,
              .last_half = 2 * std::max(from, to)};
  shape.line_end = shape.line_start + (item.is_packet() ? slant : 0);
  shape.height = shape.line_end + (has_symbol ? symbol_reach + 1 : 2);
  // Its tag is beyond the arrow's head, and level with it.
  if (item.anomaly) {
    if (to < from) {
      --shape.first_half;
    } else {
      ++shape.last_half;
    }
    shape.height = shape.line_end + note_height / 2;
  }
  return shape;
}

std::span<const Row> Layout::rows_between(Depth top, Depth bottom) const {
  const auto first = std::ranges::upper_bound(rows, top - tallest_row, {}, &Row::top);
  return {first, std::ranges::lower_bound(first, rows.end(), bottom, {}, &Row::top)};
}

std::size_t Layout::rows_begun_by(Instant instant) const {
  const auto next =
      std::ranges::upper_bound(rows, instant, {}, [this](const Row& row) { return time_of(row); });
  const auto count = static_cast<std::size_t>(next - rows.begin());
  // A fold begins just after the row before it.
  return count > 0 && rows[count - 1].is_fold && time_of(rows[count - 1]) == instant ? count - 1
                                                                                     : count;
}

Depth Layout::depth_at(Instant instant) const {
  const std::size_t count = rows_begun_by(instant);
  if (count == 0) return 0;
  const Row& last = rows[count - 1];
  if (!last.is_fold) return last.top + shape_of(last).line_end;
  const double part = static_cast<double>((instant - time_of(last)).micros) /
                      static_cast<double>(length_of(last).micros);
  return last.top + static_cast<Depth>(part * fold_height);
}

Instant Layout::instant_at(Depth depth) const {
  const std::span<const Row> near = rows_between(depth - tallest_row, depth);
  for (std::size_t count = near.size(); count > 0; --count) {
    const Row& row = near[count - 1];
    if (row.is_fold) {
      return time_of(row) +
             length_of(row) / fold_height * std::min(depth - row.top, fold_height - 1);
    }
    if (row.top + shape_of(row).line_start <= depth || count == 1) return time_of(row);
  }
  return rows.empty() || depth <= rows.front().top ? Instant{} : time_of(rows.back());
}

Layout lay_out(const Sequence& sequence, const Filter& filter) {
  const Sieve sieve(sequence, filter);
  Layout layout{.sequence = &sequence, .filter = filter};
  for (std::size_t lifeline = 0; lifeline < sequence.lifelines.all.size(); ++lifeline) {
    layout.column_of.push_back(layout.columns.size());
    if (sieve.shows(LifelineId::at(lifeline))) layout.columns.push_back({LifelineId::at(lifeline)});
  }
  Packer packer(layout);
  for (std::uint32_t index = 0; index < sequence.items.size(); ++index) {
    const Item& item = sequence.items[index];
    const bool passes = sieve.passes(item);
    if (passes) packer.place(index);
    if (item.form == Form::note && !item.anomaly && sieve.shows(item.from) &&
        changes_life(sequence[item.record])) {
      packer.change_life(item, passes);
    }
  }
  packer.finish();
  layout.rows.shrink_to_fit();
  return layout;
}

}  // namespace acklab::analysis::sequence
