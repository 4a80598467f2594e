#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/analysis/run.hpp"

namespace acklab::gui {

// A site that some lane's run passed, with every message that passed it.
struct FaultSpot {
  struct Arrival {
    scenario::MessageId message;  // none for a bare packet
    sim::Attempt attempts = 1;    // the most in any lane
  };

  sim::Site site{};
  std::string actor;
  bool is_ambiguous = false;  // a file has to say which actor it means
  std::vector<Arrival> arrivals;
};

// Where a new fault could strike, in the order of a message's journey.
std::vector<FaultSpot> find_fault_spots(std::span<const analysis::Run* const> lanes);

// What has been chosen in the form that adds a fault.
struct FaultChoice {
  sim::Verb verb = sim::Verb::drop;
  sim::Site site = sim::Site::publish;
  std::string actor;
  scenario::MessageId message;
  sim::Attempt attempt = 1;  // 0 is every one
  sim::Duration duration = sim::seconds(1);
  std::optional<std::uint32_t> percent;  // by chance, in place of a message and an attempt
};

// What the form may offer, and the nearest choice to the one wanted that can strike.
struct FaultMenu {
  std::vector<sim::Verb> verbs;  // empty if nothing can strike, and then the rest is unset
  std::vector<const FaultSpot*> spots;
  std::vector<sim::Duration> durations;  // empty if the verb takes none
  std::size_t spot = 0;
  std::size_t arrival = 0;
  FaultChoice choice;
  sim::Fault fault;
};

FaultMenu fault_menu(std::span<const FaultSpot> spots, const FaultChoice& wanted);

}  // namespace acklab::gui
