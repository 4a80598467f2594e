#include "core/scenario/lua_tokens.hpp"

#include <algorithm>
#include <array>
#include <string>

namespace acklab::scenario {
namespace {

constexpr auto lua_keywords = std::to_array<std::string_view>(
    {"and",      "break",  "do",   "else", "elseif", "end",  "false", "for",
     "function", "goto",   "if",   "in",   "local",  "nil",  "not",   "or",
     "repeat",   "return", "then", "true", "until",  "while"});

bool is_lua_digit(char letter) {
  return letter >= '0' && letter <= '9';
}

// Bytes past ASCII count too, so that no piece ends inside a letter.
bool is_in_lua_word(char letter) {
  return is_lua_digit(letter) || letter == '_' || (letter >= 'a' && letter <= 'z') ||
         (letter >= 'A' && letter <= 'Z') || static_cast<unsigned char>(letter) >= 0x80U;
}

// Of "[==[ … ]==]" at the start. Zero if there is none.
std::size_t long_bracket_length(std::string_view code) {
  const std::size_t second = code.find_first_not_of('=', 1);
  if (!code.starts_with('[') || second == std::string_view::npos || code[second] != '[') return 0;
  const std::string closing = "]" + std::string(second - 1, '=') + "]";
  const std::size_t end = code.find(closing, second);
  return end == std::string_view::npos ? code.size() : end + closing.size();
}

std::size_t lua_string_length(std::string_view code) {
  for (std::size_t at = 1; at < code.size(); ++at) {
    if (code[at] == '\n') return at;
    if (code[at] == code.front()) return at + 1;
    if (code[at] == '\\') ++at;
  }
  return code.size();
}

LuaPiece first_lua_piece(std::string_view code) {
  const auto piece = [code](LuaToken kind, std::size_t length) {
    return LuaPiece{kind, code.substr(0, length)};
  };
  if (const std::size_t blank = code.find_first_not_of(" \t\r\n"); blank > 0)
    return piece(LuaToken::blank, blank);
  if (code.starts_with("--")) {
    const std::size_t block = long_bracket_length(code.substr(2));
    return piece(LuaToken::comment, block > 0 ? block + 2 : code.find('\n'));
  }
  if (const std::size_t block = long_bracket_length(code); block > 0)
    return piece(LuaToken::string, block);
  if (code.front() == '"' || code.front() == '\'')
    return piece(LuaToken::string, lua_string_length(code));
  const std::string_view word(code.begin(), std::ranges::find_if_not(code, is_in_lua_word));
  if (word.empty()) return piece(LuaToken::mark, code.starts_with("..") ? 2 : 1);
  if (is_lua_digit(word.front())) return {LuaToken::number, word};
  return {std::ranges::count(lua_keywords, word) > 0 ? LuaToken::keyword : LuaToken::name, word};
}

}  // namespace

std::vector<LuaPiece> lua_pieces(std::string_view code) {
  std::vector<LuaPiece> pieces;
  for (; !code.empty(); code.remove_prefix(pieces.back().text.size()))
    pieces.push_back(first_lua_piece(code));
  return pieces;
}

}  // namespace acklab::scenario
