#include "core/analysis/timeline/trends.hpp"

#include <algorithm>
#include <set>
#include <span>

#include "core/analysis/checkers/storage.hpp"

namespace acklab::analysis {
namespace {

using messaging::Event;

constexpr std::size_t buckets = 100;

// A bucket ends after its share of the samples or of the time, so that the shape survives whether
// or not idle time is folded.
Series thinned(Series all) {
  if (all.size() <= 3 * buckets) return all;
  const std::size_t most = all.size() / buckets + 1;
  const sim::Duration longest = (all.back().time - all.front().time) / buckets;
  Series kept{all.front()};
  for (std::span<const Sample> rest = std::span(all).subspan(1); !rest.empty();) {
    std::size_t count = 1;
    while (count < std::min(most, rest.size()) && rest[count].time - rest[0].time <= longest) {
      ++count;
    }
    const std::span<const Sample> bucket = rest.first(count);
    const auto [lowest, highest] = std::ranges::minmax_element(bucket, {}, &Sample::value);
    for (const auto sample : std::set{lowest, highest, std::prev(bucket.end())}) {
      kept.push_back(*sample);
    }
    rest = rest.subspan(count);
  }
  return kept;
}

void add_to(Series& counts, const sim::Record& record, std::int64_t change) {
  counts.push_back({record.time, counts.back().value + change, record.subject});
}

}  // namespace

Trends trends_of(const Run& run, scenario::GroupId group) {
  const scenario::Messages& messages = run.topology.messages;
  const messaging::GroupLayout& layout = run.topology[group];
  GroupReport unused;
  std::vector<sim::RecordId> setbacks(messages.size() + 1);
  StorageChecker storage(run.topology, group, unused, setbacks);
  std::vector<bool> had_effect(messages.size() + 1);
  std::set<scenario::KeyId> keys;

  Trends all{.lag = Series(1), .duplicates = Series(1), .rows = Series(1)};
  if (layout.dedup_table) all.dedup_rows = Series(1);
  sim::RecordId id{0};
  for (const sim::Record& record : run.trace) {
    storage.observe(id, record);
    ++id.value;
    if (storage.lag() != all.lag.back().value) {
      all.lag.push_back({record.time, storage.lag(), record.subject});
    }
    if (record.place && record.place == layout.dedup_table &&
        record.kind != Event::dedup_row_updated) {
      add_to(all.dedup_rows, record, record.kind == Event::dedup_row_stored ? 1 : -1);
    }
    if (record.kind != Event::effect || record.place != layout.table) continue;
    if (layout.shape == messaging::StateShape::ledger ||
        keys.insert(messages.key(record.subject)).second) {
      add_to(all.rows, record, 1);
    }
    if (had_effect[record.subject.value]) {
      add_to(all.duplicates, record, 1);
    } else {
      had_effect[record.subject.value] = true;
      all.latency.push_back(
          {record.time, (record.time - messages.due(record.subject)).micros, record.subject});
    }
  }
  for (Series* series : {&all.lag, &all.latency, &all.duplicates, &all.rows, &all.dedup_rows}) {
    *series = thinned(std::move(*series));
  }
  return all;
}

}  // namespace acklab::analysis
