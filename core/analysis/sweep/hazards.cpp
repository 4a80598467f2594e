#include "core/analysis/sweep/hazards.hpp"

#include <cmath>

#include "core/analysis/sweep/shrink.hpp"

namespace acklab::analysis::sweep {

std::vector<scenario::Scenario> exposed_to(const Hazard& hazard, std::span<const double> rates,
                                           std::span<const scenario::Scenario> lanes) {
  sim::Fault fault{.verb = hazard.verb, .site = hazard.site};
  if (hazard.verb == sim::Verb::crash) {
    const std::string_view role = sim::info_of(hazard.site).role();
    fault.target = role.empty() ? "consumer" : role;
    fault.duration = sim::seconds(1);
  }
  std::vector<scenario::Scenario> scenarios;
  for (const scenario::Scenario& lane : lanes) {
    for (const double rate : rates) {
      fault.chance = {static_cast<std::uint32_t>(std::llround(rate * sim::Chance::certain))};
      scenarios.emplace_back(without_faults(lane)).faults.push_back(fault);
    }
  }
  return scenarios;
}

}  // namespace acklab::analysis::sweep
