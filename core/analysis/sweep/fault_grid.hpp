#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/analysis/search/search.hpp"

// Every single fault against every lane, gathered by the kind of point that it strikes.
namespace acklab::analysis::sweep {

// What a run came to, whatever was promised. The worst comes first.
enum class Fate : std::uint8_t {
  lost,
  twice,
  stuck,
  dead_lettered,
  failed,
  late,
  wrong,      // a promise is broken in some other way
  undecided,  // it was cut short, with messages still on their way
  safe,
};
inline constexpr auto fate_names = std::to_array<std::string_view>(
    {"lost", "twice", "stuck", "dead_lettered", "failed", "late", "wrong", "undecided", "safe"});

Fate fate_of(const Outcome& outcome);

// One lane under one kind of fault, for every message, attempt and length of outage.
struct GridCell {
  std::array<std::uint32_t, fate_names.size()> runs{};  // by the worst that each came to
  Fate worst = Fate::safe;
  sim::Fault example;  // the first that came to that
};

struct GridRow {
  sim::Fault kind;  // its verb, site and nodes are those of the whole row
  std::vector<std::optional<GridCell>> cells;  // none for a lane that has no such point
};

struct FaultGrid {
  std::vector<GridRow> rows;  // by verb, and then along a message's way
  std::uint64_t runs = 0;
  // If there is one, there are no rows: a cell that was half tried could not be called safe.
  Shortfall shortfall{};
};

FaultGrid fault_grid(std::span<const scenario::Scenario> lanes, const Watcher& watch = {});

}  // namespace acklab::analysis::sweep
