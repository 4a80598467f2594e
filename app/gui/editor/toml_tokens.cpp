#include "app/gui/editor/toml_tokens.hpp"

#include <algorithm>

namespace acklab::gui {
namespace {

constexpr std::string_view blanks = " \t\r\n";
constexpr std::string_view word_ends = " \t\r\n=,[]{}#";

std::size_t next_of(std::string_view text, std::string_view letters, std::size_t from) {
  return std::min(text.find_first_of(letters, from), text.size());
}

// A string that is never closed ends with its line, unless it is of the kind that spans lines.
std::size_t end_of_string(std::string_view text, std::size_t begin) {
  const std::string_view three = text.substr(begin, 3);
  const bool spans_lines = three == R"(""")" || three == "'''";
  const std::string_view quotes = spans_lines ? three : three.substr(0, 1);
  const std::size_t limit = spans_lines ? text.size() : next_of(text, "\n", begin);
  for (std::size_t at = begin + quotes.size(); at < limit; ++at) {
    if (text.substr(at).starts_with(quotes)) return at + quotes.size();
    if (text[at] == '\\' && quotes.front() == '"') ++at;
  }
  return limit;
}

// With any quoted parts, as in kafka."linger.ms".
std::size_t end_of_word(std::string_view text, std::size_t at) {
  while (at < text.size() && word_ends.find(text[at]) == std::string_view::npos) {
    at = text[at] == '"' || text[at] == '\'' ? end_of_string(text, at) : at + 1;
  }
  return at;
}

}  // namespace

std::vector<TomlToken> tokens_of(std::string_view text) {
  using Kind = TomlToken::Kind;
  std::vector<TomlToken> tokens;
  int open_lists = 0;
  for (std::size_t at = text.find_first_not_of(blanks); at < text.size();
       at = text.find_first_not_of(blanks, tokens.back().end)) {
    const bool follows_key = !tokens.empty() && text[tokens.back().begin] == '=';
    if (text[at] == '#') {
      tokens.push_back({Kind::comment, at, next_of(text, "\n", at)});
    } else if (text[at] == '[' && open_lists == 0 && !follows_key) {
      tokens.push_back({Kind::header, at, next_of(text, "#\n", at)});
    } else if (const std::size_t end = end_of_word(text, at); end > at) {
      const std::size_t next = text.find_first_not_of(" \t", end);
      const bool is_key = next < text.size() && text[next] == '=';
      tokens.push_back({is_key ? Kind::key : Kind::value, at, end});
    } else {
      if (text[at] == '[') ++open_lists;
      if (text[at] == ']' && open_lists > 0) --open_lists;
      tokens.push_back({Kind::punctuation, at, at + 1});
    }
  }
  return tokens;
}

}  // namespace acklab::gui
