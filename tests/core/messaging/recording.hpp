#pragma once

#include <fstream>
#include <map>
#include <string>
#include <vector>

#include <catch2/catch_test_macros.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

// Each line of recorded/*.jsonl is played as a scenario and compared with what the server did.
// What a line holds that the model cannot express is said where it is left out.
namespace acklab::testing {

using Json = nlohmann::json;
using Words = std::vector<std::string>;

struct Line {
  std::string name;
  Json setup;
  Json observed;
  bool has_caveat = false;  // the emulator contradicts AWS, and the model follows AWS
};

using Experiments = std::map<std::string, void (*)(const Line&)>;

inline void check_recording(const std::string& file, std::size_t lines,
                            const Experiments& experiments) {
  std::ifstream stream(ACKLAB_SOURCE_DIR "/tests/core/messaging/recorded/" + file);
  std::size_t checked = 0;
  for (std::string text; std::getline(stream, text); ++checked) {
    const Json json = Json::parse(text);
    const Line line{json["name"], json["setup"], json["observed"], json.contains("caveat")};
    INFO(line.name);
    experiments.at(line.name.substr(0, line.name.find('/')))(line);
  }
  CHECK(checked == lines);
}

inline std::string plain(const Json& value) {
  return value.is_string() ? value.get<std::string>() : value.dump();
}

inline std::string joined(const Words& words) {
  return fmt::format("{}", fmt::join(words, " "));
}

// Those fields of each row, as "2:1 3:2". With no fields, each row itself.
inline std::string listed(const Json& rows, const Words& fields = {}) {
  Words words;
  for (const Json& row : rows) {
    Words parts;
    for (const std::string& field : fields) parts.push_back(plain(row[field]));
    words.push_back(fields.empty() ? plain(row) : fmt::format("{}", fmt::join(parts, ":")));
  }
  return joined(words);
}

// The entries of the line's set-up that are settings, under their names here.
inline Words settings_of(const Line& line, const std::map<std::string, std::string>& names) {
  Words changes;
  for (const auto& [theirs, ours] : names) {
    if (line.setup.contains(theirs)) changes.push_back(ours + "=" + plain(line.setup[theirs]));
  }
  return changes;
}

}  // namespace acklab::testing
