#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "core/scenario/action_text.hpp"
#include "core/scenario/load.hpp"

// Changes to a scenario's text that leave the rest of it, comments and all, as it was written.
// Each throws BadInput for what it cannot write; only loading the result says that the whole is
// sound. A `lane` is a name from ScenarioFile::lanes, or empty for the base scenario.
namespace acklab::scenario {

// Each assignment is "key=value", as for --set, and is written where it decides that lane. That is
// the lane's own table, so that no other lane changes, except for what lanes share: the workload,
// the seed, the title and names. If the file only implies its lanes, they are written out first.
SourceText with_settings(SourceText source, std::string_view lane,
                         const std::vector<std::string>& assignments);
// Takes out the line that decides the key for that lane, if there is one.
SourceText without_setting(SourceText source, std::string_view lane, std::string_view key);
// A text that loads alone to what this one does with these options. Only modelled settings are
// written, so no credential is.
SourceText with_options(SourceText source, const LoadOptions& options);

SourceText with_fault(SourceText source, const sim::Fault& fault);
SourceText without_fault(SourceText source, std::size_t position);
// Writes those of the assignments that are to a fault, such as "fault.1.chance=0.01".
SourceText with_fault_settings(SourceText source, const std::vector<std::string>& assignments);

struct WrittenAction {
  PlannedAction action;
  std::string spelling;
};

// The file's actions, and then that lane's own.
std::vector<WrittenAction> actions_of(SourceText source, std::string_view lane);
SourceText with_action(SourceText source, const PlannedAction& action);
SourceText without_action(SourceText source, std::string_view lane, std::size_t position);

// These first write out the three semantics, if the file has no lanes. A new lane has the settings
// of the lane `like`, but not its expectations.
SourceText with_lane(SourceText source, std::string_view name, std::string_view like);
SourceText without_lane(SourceText source, std::string_view lane);
SourceText with_lane_renamed(SourceText source, std::string_view lane, std::string_view name);

enum class Client : bool { producer, consumer };

// Faults that could now mean either consumer are kept to the one that they struck.
SourceText with_client(SourceText source, Client client, std::string_view name);
// The settings, faults, actions and expectations that name it go too.
SourceText without_client(SourceText source, Client client, std::string_view name);

}  // namespace acklab::scenario
