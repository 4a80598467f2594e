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
      std::vector<sim::Fault>& plan = scenarios.emplace_back(without_faults(lane)).faults;
      plan.push_back(fault);
      if (hazard.site != sim::Site::first_call) continue;
      for (std::uint32_t call = 2; call <= sim::most_calls; ++call)
        plan.emplace_back(fault).site = sim::call_site(call);
    }
  }
  return scenarios;
}

}  // namespace acklab::analysis::sweep
