#include <algorithm>
#include <cctype>
#include <fstream>
#include <limits>
#include <set>
#include <sstream>
#include <string>

#include <catch2/catch_test_macros.hpp>
#include <fmt/args.h>
#include <fmt/format.h>

#include "core/text/catalogue.hpp"
#include "core/text/language.hpp"
#include "core/text/numbers.hpp"
#include "tests/speaking.hpp"

namespace acklab::text {
namespace {

using testing::Speaking;
using Words = std::set<std::string>;

// Takes each stretch from `open` to `close` out of the text, and returns what they held.
Words take_between(std::string& text, char open, char close) {
  Words taken;
  for (std::size_t begin = text.find(open); begin != std::string::npos;
       begin = text.find(open, begin)) {
    const std::size_t end = text.find(close, begin + 1);
    if (end == std::string::npos) break;
    taken.insert(text.substr(begin + 1, end - begin - 1));
    text.replace(begin, end - begin + 1, " ");
  }
  return taken;
}

// With their formats: "millis:03".
Words fields_of(std::string_view pattern) {
  std::string text(pattern);
  Words fields = take_between(text, '{', '}');
  std::erase_if(fields, [](const std::string& field) { return field.starts_with('{'); });
  return fields;
}

// In lower case, and without fields, code, quotations, numbers and names such as max_attempts.
Words plain_words_of(std::string_view entry) {
  std::string text(entry);
  take_between(text, '{', '}');
  take_between(text, '`', '`');
  take_between(text, '"', '"');
  const auto is_letter = [](unsigned char letter) { return std::isalpha(letter) != 0; };
  Words words;
  std::istringstream stream(text);
  for (std::string word; stream >> word;) {
    word.erase(word.begin(), std::ranges::find_if(word, is_letter));
    while (!word.empty() && !is_letter(static_cast<unsigned char>(word.back()))) word.pop_back();
    if (word.size() < 2 || !std::ranges::all_of(word, is_letter)) continue;
    for (char& letter : word) letter = static_cast<char>(std::tolower(letter));
    words.insert(word);
  }
  return words;
}

Words terms_that_stay_english() {
  std::ifstream page(ACKLAB_SOURCE_DIR "/docs/languages.md");
  std::string line;
  while (std::getline(page, line) && line != "## Terms that stay English") continue;
  std::string table;
  while (std::getline(page, line) && !line.starts_with("## ")) {
    if (line.starts_with('|')) table += line.substr(line.find('|', 1));
  }
  return plain_words_of(table);
}

TEST_CASE("Every language has the keys that English has, and no others") {
  const std::vector<std::string_view> english = keys_in(Language::english);
  const std::set<std::string_view> wanted(english.begin(), english.end());
  for (const Language language : all_languages) {
    const std::vector<std::string_view> keys = keys_in(language);
    const std::set<std::string_view> own(keys.begin(), keys.end());
    std::vector<std::string_view> in_only_one;
    std::ranges::set_symmetric_difference(wanted, own, std::back_inserter(in_only_one));
    CAPTURE(code_of(language), in_only_one);
    CHECK(in_only_one.empty());
  }
}

TEST_CASE("A translation has the fields of its English, and can be filled in") {
  REQUIRE(fields_of("{a} {{ max = 2 }} {b:03}") == Words{"a", "b:03"});
  for (const std::string_view key : all_keys()) {
    const Words fields = fields_of(phrase_in(Language::english, key));
    Words names;
    for (const std::string& field : fields) names.insert(field.substr(0, field.find(':')));
    fmt::dynamic_format_arg_store<fmt::format_context> values;
    for (const std::string& name : names) values.push_back(fmt::arg(name.c_str(), 7));
    for (const Language language : all_languages) {
      const Speaking speaking(language);
      CAPTURE(key, phrase(key));
      CHECK(fields_of(phrase(key)) == fields);
      CHECK_FALSE(fill(key, values).empty());
    }
  }
}

TEST_CASE("An Indonesian entry is the same as its English only if it is all agreed terms") {
  const Words terms = terms_that_stay_english();
  REQUIRE((terms.contains("broker") && !terms.contains("message")));
  for (const std::string_view key : all_keys()) {
    const std::string_view entry = phrase_in(Language::indonesian, key);
    if (entry != phrase_in(Language::english, key)) continue;
    Words others = plain_words_of(entry);
    std::erase_if(others, [&](const std::string& word) { return terms.contains(word); });
    CAPTURE(key, others);
    CHECK(others.empty());
  }
}

TEST_CASE("No Indonesian entry is partly English, or speaks down to the reader") {
  const Words strangers = plain_words_of("the of is was are that with which your you kamu");
  for (const std::string_view key : all_keys()) {
    Words found = plain_words_of(phrase_in(Language::indonesian, key));
    std::erase_if(found, [&](const std::string& word) { return !strangers.contains(word); });
    CAPTURE(key, found);
    CHECK(found.empty());
  }
}

TEST_CASE("The language can change and change back, and earlier phrases stay good") {
  const std::string_view before = phrase("window.count.lost");
  {
    const Speaking speaking(Language::indonesian);
    CHECK(phrase("window.count.lost") == "hilang");
    CHECK(phrase_in(Language::english, "window.count.lost") == "lost");
    CHECK_THROWS_AS(phrase("window.no_such_entry"), std::logic_error);
  }
  CHECK((before == "lost" && phrase("window.count.lost") == "lost"));
}

TEST_CASE("Numbers take the marks of the language") {
  CHECK(grouped(0) == "0");
  CHECK(grouped(999) == "999");
  CHECK(grouped(-100'000) == "−100,000");
  CHECK(grouped(std::numeric_limits<std::int64_t>::min()) == "−9,223,372,036,854,775,808");
  CHECK(decimal(2.5, 2) == "2.50");
  const Speaking speaking(Language::indonesian);
  CHECK(grouped(1'150'000) == "1.150.000");
  CHECK(decimal(2.5, 2) == "2,50");
  CHECK(with_decimal_mark("12") == "12");
}

}  // namespace
}  // namespace acklab::text
