#pragma once

#include <bitset>
#include <cstdint>
#include <set>
#include <span>
#include <vector>

#include "core/analysis/sequence/sequence.hpp"

// Where the items that pass a filter go. It holds for any width and any size of type: each row has
// a box of its own, made of whole half-columns, and no two boxes overlap.
namespace acklab::analysis::sequence {

// Down the page, in tenths of an em.
using Depth = std::int32_t;
inline constexpr Depth depth_per_em = 10;

struct Filter {
  MessageId message;  // only its story, with what befell the nodes meanwhile
  std::bitset<topic_count> hidden_topics{1U << static_cast<unsigned>(Topic::housekeeping)};
  std::set<LifelineId> hidden_lifelines;
  sim::Instant from;
  sim::Instant to = sim::never;  // inclusive

  bool hides(Topic topic) const { return hidden_topics[static_cast<std::size_t>(topic)]; }
  void toggle(Topic topic) { hidden_topics.flip(static_cast<std::size_t>(topic)); }
  friend bool operator==(const Filter&, const Filter&) = default;
};

struct Row {
  std::uint32_t item = 0;  // for a fold, the one that ends it
  Depth top = 0;
  sim::RecordId waited_for;  // what a fold was a wait for, if that can be told
  bool is_fold = false;
  bool shows_time = false;
};

// A row's box, and the line or the middle of the note within it.
struct Shape {
  Depth height = 0;
  Depth line_start = 0;  // below the top of the box; the label is above it
  Depth line_end = 0;
  // Column c is half-columns 2c and 2c + 1, with its lifeline between them.
  std::size_t first_half = 0;
  std::size_t last_half = 0;
};

inline constexpr Depth label_height = 13;

enum class Outage : std::uint8_t { crashed, frozen, absent };

struct Stretch {
  Depth top = 0;
  Depth bottom = 0;
  Outage outage{};
};

struct Column {
  LifelineId lifeline;
  std::vector<Stretch> stretches;

  std::span<const Stretch> stretches_between(Depth top, Depth bottom) const;
};

// Refers to the sequence, which must outlive it. Every question is answered by a search.
struct Layout {
  const Sequence* sequence = nullptr;
  Filter filter;
  std::vector<Column> columns;
  std::vector<std::size_t> column_of;  // by lifeline, for those that are shown
  std::vector<Row> rows;               // by time, and so by depth
  Depth height = 0;

  const Item& item_of(const Row& row) const { return sequence->items[row.item]; }
  std::size_t index_of(const Row& row) const {
    return static_cast<std::size_t>(&row - rows.data());
  }
  sim::Instant time_of(const Row& row) const;  // when a fold begins
  sim::Duration length_of(const Row& fold) const;
  Shape shape_of(const Row& row) const;

  // All that reach into the range, and perhaps a few just above it.
  std::span<const Row> rows_between(Depth top, Depth bottom) const;
  std::size_t rows_begun_by(sim::Instant instant) const;
  // How far down the run has come. It moves evenly through a fold.
  Depth depth_at(sim::Instant instant) const;
  sim::Instant instant_at(Depth depth) const;
};

Layout lay_out(const Sequence& sequence, const Filter& filter = {});

}  // namespace acklab::analysis::sequence
