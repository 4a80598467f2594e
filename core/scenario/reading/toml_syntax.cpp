#include "core/scenario/reading/toml_syntax.hpp"

#include <algorithm>
#include <filesystem>
#include <string>

#include "core/scenario/limits.hpp"
#include "core/scenario/saved_text.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::scenario {
namespace {

using text::arg;

bool has_part(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

// As in 1,000 or 1.000.000.
bool has_mark_between_digits(std::string_view line, char mark) {
  const std::size_t last = line.rfind(mark);
  const auto is_digit = [&](std::size_t at) {
    return at < line.size() && line[at] >= '0' && line[at] <= '9';
  };
  return last != std::string_view::npos && is_digit(last - 1) && is_digit(last + 1) &&
         !has_part(line, "[");
}

// An entry of the catalogue, or none.
std::string_view usual_mistake(const SourceText& source, std::string_view line,
                               std::string_view cause) {
  const std::string ending = lower_case(std::filesystem::path(source.name).extension().string());
  if (ending == ".properties") return "scenario.file.syntax_config";
  if (ending == ".lua" || ending == ".sql" || ending == ".csv") return "scenario.file.syntax_part";
  if (has_part(cause, "utf-8")) return "scenario.file.encoding";
  if (has_part(cause, "escape sequence") || has_part(cause, "unicode scalar"))
    return "scenario.file.syntax_backslash";
  if (has_part(cause, "parsing string") && std::ranges::count(line, '"') == 1)
    return "scenario.file.syntax_unclosed";
  if ((has_part(cause, "saw ','") && has_mark_between_digits(line, ',')) ||
      (has_part(cause, "saw '.'") && has_mark_between_digits(line, '.'))) {
    return "scenario.file.syntax_comma";
  }
  if (has_part(cause, "as dotted key") ||
      (has_part(cause, "existing table") && !has_part(line, "[")))
    return "scenario.file.syntax_prefix";
  return {};
}

}  // namespace

std::size_t toml_string_length(std::string_view text) {
  const char quote = text.front();
  const std::string marks(text.starts_with(std::string(3, quote)) ? 3 : 1, quote);
  std::size_t at = marks.size();
  while (at < text.size() && !text.substr(at).starts_with(marks))
    at += quote == '"' && text[at] == '\\' ? 2U : 1U;
  // The last quotes of a string's own may touch the three that close it.
  return std::min(marks.size() == 1 ? at + 1 : text.find_first_not_of(quote, at), text.size());
}

void check_nesting(const SourceText& source) {
  const std::string_view file = source.text;
  std::int64_t brackets = 0;
  std::int64_t dots_in_key = 0;
  std::int64_t dots = 0;
  for (std::size_t at = 0; at < file.size(); ++at) {
    const char mark = file[at];
    if (mark == '"' || mark == '\'') at += toml_string_length(file.substr(at)) - 1;
    if (mark == '#') at = std::min(file.find('\n', at), file.size()) - 1;
    if (mark == '[' || mark == '{') ++brackets;
    if (mark == ']' || mark == '}') --brackets;
    if (mark == '=' || mark == ',' || mark == '\n') dots_in_key = 0;
    if (mark == '.') {
      ++dots_in_key;
      ++dots;
    }
    const bool is_too_deep = brackets > limits::nesting || dots_in_key >= limits::nesting;
    if (!is_too_deep && dots <= limits::dots) continue;
    const auto line = static_cast<std::uint32_t>(std::ranges::count(file.substr(0, at), '\n') + 1);
    refuse({source.name, line}, is_too_deep ? "scenario.file.too_deep" : "scenario.file.too_dotted",
           arg("limit", is_too_deep ? limits::nesting : limits::dots));
  }
}

void refuse_syntax(const SourceText& source, std::uint32_t line_number, std::string_view cause) {
  const Location where{source.name, line_number};
  const std::string plain = with_plain_lines(source.text);
  const std::string_view line = line_of(plain, line_number);
  if (const std::string_view key = usual_mistake(source, line, cause); !key.empty())
    refuse(where, key, arg("cause", cause));
  const std::string bare = remark(where, "scenario.file.syntax", arg("cause", cause));
  const std::string named = with_lookalike_named(bare, line.substr(0, line.find('#')));
  if (named == bare && has_part(line, "=") && !has_part(line, "\"") &&
      !has_part(cause, "redefine") && !has_part(cause, "representable") &&
      !has_part(cause, "leading zeroes")) {
    refuse(where, "scenario.file.syntax_quotes", arg("cause", cause));
  }
  throw BadInput(named);
}

}  // namespace acklab::scenario
