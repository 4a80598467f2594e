#include "core/store/sql_statements.hpp"

#include <algorithm>
#include <cctype>
#include <utility>

#include <sqlite3.h>

namespace acklab::store {
namespace {

bool is_word_letter(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_' || letter == ':';
}

// How far a comment or blank space at the start of the text reaches. Zero if there is none.
std::size_t filler_length(std::string_view text) {
  // SQLite takes a byte-order mark for a space, so files may be joined.
  if (text.starts_with("\xEF\xBB\xBF")) return 3;
  if (text.starts_with("--")) return std::min(text.find('\n'), text.size());
  if (text.starts_with("/*")) return std::min(text.find("*/", 2), text.size() - 2) + 2;
  return std::isspace(static_cast<unsigned char>(text.front())) != 0 ? 1 : 0;
}

std::size_t token_length(std::string_view text) {
  const char first = text.front();
  if (first == '\'' || first == '"' || first == '`' || first == '[') {
    return std::min(text.find(first == '[' ? ']' : first, 1), text.size() - 1) + 1;
  }
  return std::max<std::size_t>(
      static_cast<std::size_t>(std::ranges::find_if_not(text, is_word_letter) - text.begin()), 1);
}

}  // namespace

bool SqlStatement::has_word(std::string_view word) const {
  return std::ranges::find(words, word) != words.end();
}

std::vector<SqlStatement> split_statements(std::string_view script) {
  std::vector<SqlStatement> statements;
  SqlStatement open;
  for (std::uint32_t line = 0; !script.empty();) {
    const std::size_t filler = filler_length(script);
    const std::string_view token = script.substr(0, filler > 0 ? filler : token_length(script));
    script.remove_prefix(token.size());
    if (filler == 0 && (token != ";" || !open.words.empty())) {
      if (open.words.empty()) open.line = line;
      std::string& word = open.words.emplace_back(token);
      for (char& letter : word)
        letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    }
    line += static_cast<std::uint32_t>(std::ranges::count(token, '\n'));
    if (open.words.empty()) continue;
    open.sql += token;
    // A trigger has semicolons inside it.
    if (token == ";" && sqlite3_complete(open.sql.c_str()) != 0)
      statements.push_back(std::exchange(open, {}));
  }
  if (!open.words.empty()) statements.push_back(std::move(open));
  return statements;
}

}  // namespace acklab::store
