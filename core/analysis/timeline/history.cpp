#include "core/analysis/timeline/history.hpp"

#include <bit>

namespace acklab::analysis {
namespace {

std::size_t count_up_to(const std::vector<sim::RecordId>& sorted, Cursor cursor) {
  return static_cast<std::size_t>(std::ranges::upper_bound(sorted, cursor) - sorted.begin());
}

}  // namespace

std::size_t Lifetimes::begin_one(sim::RecordId record) {
  began_.push_back(record);
  ended_.emplace_back();
  peak_ = std::max(peak_, began_.size() - endings_.size());
  return began_.size() - 1;
}

void Lifetimes::end_one(std::size_t index, sim::RecordId record) {
  ended_[index] = record;
  endings_.push_back(record);
}

void Lifetimes::seal() {
  const std::size_t leaves = std::bit_ceil(ended_.size());
  last_end_.assign(2 * leaves, sim::RecordId{0});
  std::ranges::copy(ended_, last_end_.begin() + static_cast<std::ptrdiff_t>(leaves));
  for (std::size_t branch = leaves - 1; branch >= 1; --branch) {
    last_end_[branch] = std::max(last_end_[2 * branch], last_end_[(2 * branch) + 1]);
  }
}

std::size_t Lifetimes::begun_by(Cursor cursor) const {
  return count_up_to(began_, cursor);
}

std::size_t Lifetimes::alive_at(Cursor cursor) const {
  return begun_by(cursor) - count_up_to(endings_, cursor);
}

std::vector<std::size_t> Lifetimes::oldest(Cursor cursor, std::size_t most) const {
  return search(cursor, most, From::oldest);
}

std::vector<std::size_t> Lifetimes::newest(Cursor cursor, std::size_t most) const {
  std::vector<std::size_t> found = search(cursor, most, From::newest);
  std::ranges::reverse(found);
  return found;
}

// Descends only into branches that have begun and hold something that outlives the cursor.
std::vector<std::size_t> Lifetimes::search(Cursor cursor, std::size_t most, From from) const {
  struct Branch {
    std::size_t id;
    std::size_t first;
    std::size_t width;
  };
  const std::size_t begun = begun_by(cursor);
  std::vector<std::size_t> found;
  std::vector<Branch> open{{1, 0, last_end_.size() / 2}};
  while (!open.empty() && found.size() < most) {
    const Branch branch = open.back();
    open.pop_back();
    if (branch.first >= begun || last_end_[branch.id] <= cursor) continue;
    if (branch.width == 1) {
      found.push_back(branch.first);
      continue;
    }
    const std::size_t half = branch.width / 2;
    const Branch older{2 * branch.id, branch.first, half};
    const Branch newer{(2 * branch.id) + 1, branch.first + half, half};
    open.push_back(from == From::oldest ? newer : older);
    open.push_back(from == From::oldest ? older : newer);
  }
  return found;
}

}  // namespace acklab::analysis
