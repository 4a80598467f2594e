#pragma once

#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "core/text/catalogue.hpp"

namespace acklab::scenario {

// Input that cannot be used. The message is ready to show: "file:line: cause".
class BadInput : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// A file that a scenario names: its orders, its SQL or a script.
struct Attachment {
  std::string name;  // as the scenario spells it
  std::shared_ptr<const std::string> text;
  std::string path;        // that it was read from; empty if a run file held it
  bool is_edited = false;  // since then, so that saving writes it there
};

struct SourceText {
  std::string name;  // for messages
  std::string text;
  std::string folder;            // where the files that it names are
  std::vector<Attachment> kept;  // which are not read again
};

struct Location {
  std::string source;      // a file, or "--set KEY"
  std::uint32_t line = 0;  // from 1; 0 if it has none

  std::string text() const { return line == 0 ? source : source + ":" + std::to_string(line); }
};

// "file:line: " and then that entry of the catalogue.
template <typename... Fields>
std::string remark(const Location& where, std::string_view key, const Fields&... fields) {
  return where.text() + ": " + text::say(key, fields...);
}

template <typename... Fields>
[[noreturn]] void refuse(const Location& where, std::string_view key, const Fields&... fields) {
  throw BadInput(remark(where, key, fields...));
}

}  // namespace acklab::scenario
