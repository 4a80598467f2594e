#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/sim/ids.hpp"
#include "core/sim/time.hpp"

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

// A script as it stood at one moment.
struct ScriptNote {
  enum class Moment : std::uint8_t { work, call, end, error };

  Moment moment{};
  sim::Instant time;
  sim::RecordId start;  // of its handler
  sim::RecordId after;  // the last record that the handler had made
  sim::NodeId node;
  sim::Subject message;
  std::uint32_t line = 0;  // 0 once `handle` has returned
  std::vector<ScriptVariable> variables;
  std::string printed;   // since the note before, a line for each `print`
  std::string returned;  // by the call
  sim::Instant returned_at = sim::never;
};

inline constexpr std::size_t most_script_notes = 5000;

struct ScriptLog {
  std::optional<ScriptError> error;
  std::uint64_t work = 0;
  bool keeps_notes = false;
  std::vector<ScriptNote> notes;  // the first `most_script_notes`, and the error's
};

}  // namespace acklab::messaging
