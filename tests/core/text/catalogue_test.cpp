#include "core/text/catalogue.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>
#include <set>
#include <sstream>
#include <stdexcept>
#include <string>

#include <catch2/catch_test_macros.hpp>

namespace acklab::text {
namespace {

constexpr std::string_view name_letters = "abcdefghijklmnopqrstuvwxyz0123456789_";

// A translation may put fields in any order, so each must have a name.
bool has_only_named_fields(std::string_view pattern) {
  for (std::size_t at = pattern.find_first_of("{}"); at != std::string_view::npos;
       at = pattern.find_first_of("{}")) {
    pattern.remove_prefix(at);
    if (pattern.starts_with("{{") || pattern.starts_with("}}")) {
      pattern.remove_prefix(2);
      continue;
    }
    const std::size_t end = pattern.find('}');
    const std::size_t name_end = pattern.find_first_not_of(name_letters, 1);
    if (end == 0 || end == std::string_view::npos || name_end == 1) return false;
    if (name_end != end && pattern[name_end] != ':') return false;
    pattern.remove_prefix(end + 1);
  }
  return true;
}

// A control's id is dotted too. It stands where only an id can: after `canvas,` and the like.
bool precedes_an_id(std::string_view code) {
  code = code.substr(0, code.find_last_not_of(' ') + 1);
  return std::ranges::any_of(
      std::array{"canvas,", "F),", "id =", "name_control(", "ScrollArea scroll("},
      [&](const char* lead) { return code.ends_with(lead); });
}

// The string literals in the code that could be keys: "cli.run.help".
void add_dotted_literals(std::istream& source, std::set<std::string>& literals) {
  const std::string key_letters = std::string(name_letters) + ".-";
  std::string code;
  for (std::string line; std::getline(source, line);) code += line.substr(0, line.find("//"));
  for (std::size_t open = code.find('"'); open != std::string::npos;
       open = code.find('"', open + 1)) {
    const std::size_t close = code.find_first_not_of(key_letters, open + 1);
    if (close == std::string::npos || code[close] != '"') continue;
    if (precedes_an_id(std::string_view(code).substr(0, open))) continue;
    literals.insert(code.substr(open + 1, close - open - 1));
  }
}

bool names_a_file(std::string_view literal) {
  return std::ranges::any_of(std::array{".toml", ".css", ".js", ".files"},
                             [&](const char* ending) { return literal.ends_with(ending); });
}

std::set<std::string> dotted_literals() {
  std::set<std::string> literals;
  for (const char* folder : {ACKLAB_SOURCE_DIR "/app", ACKLAB_SOURCE_DIR "/core"}) {
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
      if (!entry.path().extension().string().ends_with("pp")) continue;
      std::ifstream file(entry.path());
      add_dotted_literals(file, literals);
    }
  }
  return literals;
}

TEST_CASE("A key is the file's name, then its tables, then the entry") {
  CHECK(phrase("scenario.lane.semantics.at-most-once") == "At most once");
  CHECK(has_phrase("settings.help.kafka.linger.ms"));
  CHECK_FALSE(has_phrase("scenario.lane"));
  CHECK_THROWS_AS(phrase("scenario.no_such_entry"), std::logic_error);
}

TEST_CASE("Fields are filled in by name, and what they hold stays text") {
  CHECK(say("scenario.key.unknown", arg("nearest", "b"), arg("key", "{nearest}")) ==
        R"(unknown key "{nearest}"; did you mean "b"?)");
}

TEST_CASE("A field may be kept after the temporary that it was made from") {
  const auto key = arg("key", std::string(40, 'a'));
  const auto nearest = arg("nearest", std::string(40, 'b'));
  CHECK(say("scenario.key.unknown", key, nearest).find(std::string(40, 'a')) != std::string::npos);
}

TEST_CASE("Every entry is a pattern with named fields") {
  CHECK_FALSE(has_only_named_fields("{} lost"));
  CHECK_FALSE(has_only_named_fields("{ max = 2 }"));
  for (const std::string_view key : all_keys()) {
    CAPTURE(key);
    CHECK_FALSE(phrase(key).empty());
    CHECK(has_only_named_fields(phrase(key)));
  }
}

TEST_CASE("A control's id is not taken for a key, and its label is") {
  std::istringstream source(
      "link(canvas,\n  \"a.id\", phrase(\"a.label\"));  // \"a.remark\"\n"
      "Button{.id = \"b.id\", .hint = phrase(\"b.hint\")};");
  std::set<std::string> literals;
  add_dotted_literals(source, literals);
  CHECK(literals == std::set<std::string>{"a.label", "b.hint"});
}

TEST_CASE("Every key that the source names is in the catalogue") {
  const std::vector<std::string_view> keys = all_keys();
  const auto begins_a_key = [&](std::string_view start) {
    return std::ranges::any_of(keys, [&](std::string_view key) { return key.starts_with(start); });
  };
  int checked = 0;
  for (const std::string& literal : dotted_literals()) {
    const std::size_t dot = literal.find('.');
    if (dot == std::string::npos || !begins_a_key(literal.substr(0, dot + 1))) continue;
    // A file's name or a setting's may begin as a key does.
    if (names_a_file(literal) || has_phrase("settings.help." + literal)) continue;
    CAPTURE(literal);
    CHECK((has_phrase(literal) || begins_a_key(literal)));
    ++checked;
  }
  CHECK(checked > 100);
}

}  // namespace
}  // namespace acklab::text
