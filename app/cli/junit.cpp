#include <fmt/format.h>

#include "app/cli/test_case.hpp"
#include "core/export/plain_text.hpp"
#include "core/text/catalogue.hpp"

namespace acklab::cli {
namespace {

std::string escaped(std::string_view text) {
  std::string xml;
  // XML has no way to write a control character, a stray byte or these two.
  std::u32string letters = exports::letters_of(text);
  std::erase_if(letters, [](char32_t letter) { return letter == 0xFFFE || letter == 0xFFFF; });
  for (const char letter : exports::utf8_of(letters)) {
    switch (letter) {
      case '&':
        xml += "&amp;";
        break;
      case '<':
        xml += "&lt;";
        break;
      case '>':
        xml += "&gt;";
        break;
      case '"':
        xml += "&quot;";
        break;
      default:
        xml += letter;
    }
  }
  return xml;
}

std::string case_xml(const TestCase& test) {
  constexpr auto elements = std::to_array<std::string_view>({"", "failure", "error", "skipped"});
  const std::string opening =
      fmt::format(R"(    <testcase classname="{}" name="{}")", escaped(test.file),
                  escaped(test.lane.empty() ? text::say("cli.test.base") : test.lane));
  if (test.outcome == Outcome::passed) return opening + "/>\n";
  std::string lines;
  for (const std::string& message : test.messages) lines += escaped(message) + "\n";
  return fmt::format("{0}>\n      <{1} message=\"{2}\">{3}</{1}>\n    </testcase>\n", opening,
                     elements.at(static_cast<std::size_t>(test.outcome)),
                     escaped(test.messages.front()), lines);
}

}  // namespace

std::string junit_xml(const std::vector<TestCase>& cases) {
  std::string xml = fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
      "  <testsuite name=\"acklab\" tests=\"{}\" failures=\"{}\" errors=\"{}\" skipped=\"{}\">\n",
      cases.size(), count_of(cases, Outcome::failed), count_of(cases, Outcome::bad_input),
      count_of(cases, Outcome::skipped));
  for (const TestCase& test : cases) xml += case_xml(test);
  return xml + "  </testsuite>\n</testsuites>\n";
}

}  // namespace acklab::cli
