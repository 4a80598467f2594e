#pragma once

#include <array>
#include <span>
#include <string_view>
#include <vector>

#include "core/scenario/scenario.hpp"

// The usual things to go wrong at random, for plots of harm against how often they do.
namespace acklab::analysis::sweep {

struct Hazard {
  std::string_view name;
  sim::Verb verb;
  sim::Site site;
};

inline constexpr auto hazards = std::to_array<Hazard>({
    {"publish_ack", sim::Verb::drop, sim::Site::publish_ack},
    {"ack", sim::Verb::drop, sim::Site::ack},
    {"publish", sim::Verb::drop, sim::Site::publish},
    {"deliver", sim::Verb::drop, sim::Site::deliver},
    {"before_effect", sim::Verb::crash, sim::Site::before_effect},
    {"after_effect", sim::Verb::crash, sim::Site::after_effect},
    {"script_call", sim::Verb::crash, sim::Site::first_call},  // and every later call
    {"handler", sim::Verb::fail, sim::Site::handler},
    {"call_reply", sim::Verb::drop, sim::Site::call_reply},
    {"done", sim::Verb::drop, sim::Site::done},
    {"job_commit", sim::Verb::crash, sim::Site::job_after_commit},
    {"job_delete", sim::Verb::crash, sim::Site::job_after_delete},
    {"compactor_write", sim::Verb::crash, sim::Site::compactor_after_write_of},
    {"compactor_delete", sim::Verb::crash, sim::Site::compactor_after_delete_of},
    {"writer_commit", sim::Verb::crash, sim::Site::writer_after_commit},
    {"commit_reply", sim::Verb::drop, sim::Site::commit_reply},
});

// Each lane at each rate, lane after lane, with that as its only fault.
std::vector<scenario::Scenario> exposed_to(const Hazard& hazard, std::span<const double> rates,
                                           std::span<const scenario::Scenario> lanes);

}  // namespace acklab::analysis::sweep
