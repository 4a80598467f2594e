#pragma once

#include <optional>
#include <span>

#include "core/scenario/load.hpp"

namespace acklab::gui {

// A scenario as the person at the window has it now. It stays text, and every edit patches that.
struct Draft {
  scenario::SourceText source;
  scenario::LoadOptions options;
  std::optional<scenario::BrokerKind> broker;  // chosen in the window, for every lane
  bool faults_edited = false;                  // so the file's description no longer holds
};

// Each of these throws scenario::BadInput.
scenario::ScenarioFile load(const Draft& draft);
// `plan` is the draft's faults as loaded.
Draft with_fault(Draft draft, std::span<const sim::Fault> plan, const sim::Fault& fault);
Draft without_fault(Draft draft, std::span<const sim::Fault> plan, std::size_t position);

std::string_view spelling_of(scenario::BrokerKind broker);

}  // namespace acklab::gui
