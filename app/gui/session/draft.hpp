#pragma once

#include <memory>

#include "core/scenario/load.hpp"

namespace acklab::exports {
struct StoredRun;
}

namespace acklab::gui {

// A scenario as the person at the window has it now. It stays text, and every edit patches that.
struct Draft {
  scenario::SourceText source;
  scenario::LoadOptions options;  // written into the text as it opens, and empty from then on
  std::string path;               // of the file that it was opened from, if any
  bool faults_edited = false;     // or the workload, so the file's description no longer holds
  // What a run file holds, which is shown in place of simulating. An edit leaves it behind.
  std::shared_ptr<const exports::StoredRun> stored;
};

}  // namespace acklab::gui
