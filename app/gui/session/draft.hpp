#pragma once

#include "core/scenario/load.hpp"

namespace acklab::gui {

// A scenario as the person at the window has it now. It stays text, and every edit patches that.
struct Draft {
  scenario::SourceText source;
  scenario::LoadOptions options;  // written into the text as it opens, and empty from then on
  std::string path;               // of the file that it was opened from, if any
  bool faults_edited = false;     // or the workload, so the file's description no longer holds
};

std::string_view spelling_of(scenario::BrokerKind broker);

}  // namespace acklab::gui
