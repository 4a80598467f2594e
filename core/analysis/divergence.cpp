#include "core/analysis/divergence.hpp"

#include <algorithm>

namespace acklab::analysis {
namespace {

Divergence::Lane effect_at(const Timeline& lane, std::size_t position) {
  const Population<Row>& effects = lane.groups.back().rows;
  if (position >= effects.size()) return {{}, lane.end()};
  return {effects[position].message, effects.began(position)};
}

Divergence divergence_at(std::span<const Timeline* const> lanes, std::size_t position) {
  Divergence found{position, sim::never};
  for (const Timeline* lane : lanes) found.lanes.push_back(effect_at(*lane, position));
  const auto time_in = [&](std::size_t lane) {
    return (*lanes[lane])[found.lanes[lane].record].time;
  };
  for (std::size_t one = 0; one < lanes.size(); ++one) {
    for (std::size_t other = 0; other < one; ++other) {
      if (found.lanes[one].message == found.lanes[other].message) continue;
      found.time = std::min(found.time, std::max(time_in(one), time_in(other)));
    }
  }
  return found;
}

}  // namespace

std::optional<Divergence> first_differing_effect(std::span<const Timeline* const> lanes) {
  for (std::size_t position = 0; lanes.size() > 1 && !lanes.front()->groups.empty(); ++position) {
    const MessageId first = effect_at(*lanes.front(), position).message;
    const auto agrees = [&](const Timeline* lane) {
      return effect_at(*lane, position).message == first;
    };
    if (!std::ranges::all_of(lanes, agrees)) return divergence_at(lanes, position);
    if (!first) break;
  }
  return std::nullopt;
}

}  // namespace acklab::analysis
