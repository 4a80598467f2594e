#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/sim/ids.hpp"

// What a run's scripts have to say that does not fit in a record. No run depends on it.
namespace acklab::messaging {

struct ScriptError {
  std::string file;
  std::uint32_t line = 0;  // from 1; 0 if it has none
  std::string message;

  std::string text() const {
    return file + (line == 0 ? "" : ":" + std::to_string(line)) + ": " + message;
  }
};

struct ScriptVariable {
  std::string name;
  std::string value;
  bool outlasts_delivery = false;
};

// A script as it stood at a record: the start or end of a handler, a call, or an error.
struct ScriptNote {
  sim::RecordId record;
  sim::NodeId node;
  sim::Subject message;
  std::uint32_t line = 0;  // 0 once the handler has ended
  std::vector<ScriptVariable> variables;
  std::string printed;   // since the note before, a line for each `print`
  std::string returned;  // by the call
};

inline constexpr std::size_t most_script_notes = 5000;

struct ScriptLog {
  std::optional<ScriptError> error;
  std::uint64_t work = 0;
  bool keeps_notes = false;
  std::vector<ScriptNote> notes;  // the first `most_script_notes`, and the error's
};

}  // namespace acklab::messaging
