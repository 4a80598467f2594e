#include "core/analysis/database/table_history.hpp"

#include <bit>

namespace acklab::analysis {
namespace {

std::size_t lowest_bit(std::size_t number) {
  return number & (~number + 1);
}

}  // namespace

TableHistory::Slot TableHistory::insert(sim::RecordId now, const TableRow& row) {
  const Slot slot = Slot::at(lifetimes_.begin_one(now));
  latest_.push_back(static_cast<std::uint32_t>(versions_.size()));
  versions_.push_back({slot, now, row});
  count_offenders(now, false, row.anomaly.has_value());
  return slot;
}

void TableHistory::update(sim::RecordId now, Slot slot, const TableRow& row) {
  count_offenders(now, latest(slot).anomaly.has_value(), row.anomaly.has_value());
  latest_[slot.value] = static_cast<std::uint32_t>(versions_.size());
  versions_.push_back({slot, now, row});
}

void TableHistory::erase(sim::RecordId now, Slot slot) {
  count_offenders(now, latest(slot).anomaly.has_value(), false);
  lifetimes_.end_one(slot.value, now);
  erasures_.resize(lifetimes_.size() + 1);
}

void TableHistory::count_offenders(sim::RecordId now, bool was, bool is) {
  if (was != is) offenders_.set(now, is ? offenders_.latest() + 1 : offenders_.latest() - 1);
}

void TableHistory::seal() {
  std::ranges::stable_sort(versions_, {}, &Version::slot);
  for (std::size_t index = 0; index < versions_.size(); ++index) {
    const Version& version = versions_[index];
    latest_[version.slot.value] = static_cast<std::uint32_t>(index);
    writers_.emplace_back(version.row.message, version.slot);
    if (version.row.anomaly &&
        (ever_offending_.empty() || ever_offending_.back() != version.slot)) {
      ever_offending_.push_back(version.slot);
    }
  }
  std::ranges::sort(writers_);

  if (erasures_.empty()) return;
  erasures_.resize(lifetimes_.size() + 1);
  for (std::size_t slot = 0; slot < lifetimes_.size(); ++slot) {
    if (!lifetimes_.ended(slot)) continue;
    for (std::size_t branch = slot + 1; branch < erasures_.size(); branch += lowest_bit(branch)) {
      erasures_[branch].push_back(lifetimes_.ended(slot));
    }
  }
  for (std::vector<sim::RecordId>& branch : erasures_) std::ranges::sort(branch);
}

std::size_t TableHistory::size_at(Cursor cursor) const {
  return lifetimes_.alive_at(cursor);
}

bool TableHistory::is_there(Cursor cursor, Slot slot) const {
  return lifetimes_.is_alive(slot.value, cursor);
}

const TableRow& TableHistory::version_at(Cursor cursor, Slot slot) const {
  const auto first = versions_.begin() + (slot.value == 0 ? 0 : latest_[slot.value - 1] + 1);
  const auto end = versions_.begin() + latest_[slot.value] + 1;
  return std::prev(std::ranges::upper_bound(first, end, cursor, {}, &Version::since))->row;
}

std::size_t TableHistory::erased_in(std::size_t branch, Cursor cursor) const {
  const std::vector<sim::RecordId>& records = erasures_[branch];
  return static_cast<std::size_t>(std::ranges::upper_bound(records, cursor) - records.begin());
}

// Rows that are yet to be inserted count as there, which is harmless: they all come last.
TableHistory::Slot TableHistory::slot_at(Cursor cursor, std::size_t position) const {
  if (erasures_.empty()) return Slot::at(position);
  std::size_t passed = 0;
  for (std::size_t width = std::bit_floor(lifetimes_.size()); width > 0; width /= 2) {
    if (passed + width > lifetimes_.size()) continue;
    const std::size_t there = width - erased_in(passed + width, cursor);
    if (there > position) continue;
    passed += width;
    position -= there;
  }
  return Slot::at(passed);
}

std::size_t TableHistory::rows_before(Cursor cursor, Slot slot) const {
  std::size_t count = slot.value;
  if (erasures_.empty()) return count;
  for (std::size_t branch = slot.value; branch > 0; branch -= lowest_bit(branch)) {
    count -= erased_in(branch, cursor);
  }
  return count;
}

const TableRow& TableHistory::row_at(Cursor cursor, std::size_t position) const {
  return version_at(cursor, slot_at(cursor, position));
}

std::optional<std::size_t> TableHistory::position_of(Cursor cursor, MessageId message) const {
  using Writer = std::pair<MessageId, Slot>;
  for (const Writer& writer : std::ranges::equal_range(writers_, message, {}, &Writer::first)) {
    if (is_there(cursor, writer.second)) return rows_before(cursor, writer.second);
  }
  return std::nullopt;
}

std::optional<std::size_t> TableHistory::next_offender(Cursor cursor, std::size_t position) const {
  if (offenders_at(cursor) == 0) return std::nullopt;
  const Slot from = position < size_at(cursor) ? slot_at(cursor, position) : Slot{0};
  auto next = std::ranges::lower_bound(ever_offending_, from);
  for (;; ++next) {
    if (next == ever_offending_.end()) next = ever_offending_.begin();
    if (is_there(cursor, *next) && version_at(cursor, *next).anomaly) {
      return rows_before(cursor, *next);
    }
  }
}

}  // namespace acklab::analysis
