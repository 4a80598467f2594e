#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "core/sim/site.hpp"

namespace acklab::scenario {

enum class Lab : std::uint8_t { messaging, batch, lake };

inline constexpr auto lab_names = std::to_array<std::string_view>({"messaging", "batch", "lake"});

constexpr std::string_view name_of(Lab lab) {
  return lab_names.at(static_cast<std::size_t>(lab));
}

// What its records' subjects are, and so what can be selected and asked about.
constexpr sim::Noun noun_of(Lab lab) {
  if (lab == Lab::lake) return sim::Noun::none;
  return lab == Lab::batch ? sim::Noun::date : sim::Noun::message;
}

constexpr Lab lab_of(sim::Site site) {
  if (site < sim::Site::start || site >= sim::Site::first_call) return Lab::messaging;
  return site < sim::Site::commit ? Lab::batch : Lab::lake;
}

}  // namespace acklab::scenario
