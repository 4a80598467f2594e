#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "tests/core/messaging/play.hpp"

namespace acklab::testing {

// Lua for the usual row, and for the usual marker.
inline std::string pay() {
  return " db.exec('INSERT INTO payments VALUES (?, ?, ?)', msg.id, msg.key, msg.amount) ";
}

inline std::string mark() {
  return " db.exec('INSERT OR IGNORE INTO processed_messages (message_id) VALUES (?)', msg.id) ";
}

// The body starts on line 2.
inline std::string handling(const std::string& body) {
  return "function handle(msg)\n" + body + "\nend\n";
}

inline Play play_script(const std::string& script, const std::string& text = {},
                        std::vector<std::string> changes = {}) {
  changes.push_back("consumer.handler=" + script);
  return Play(text, std::move(changes));
}

// "2: the message", or "none".
inline std::string error_of(const Play& play) {
  const auto& error = play.report().script_error;
  return error ? std::to_string(error->line) + ": " + error->message : "none";
}

// All that the script printed, a space after each line.
inline std::string printed_by(const Play& play) {
  std::string printed;
  for (const messaging::ScriptNote& note : play.run().script_notes) printed += note.printed;
  std::ranges::replace(printed, '\n', ' ');
  return printed;
}

}  // namespace acklab::testing
