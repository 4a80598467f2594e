#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace acklab::store {

struct SqlStatement {
  std::string sql;                 // from its first word on
  std::uint32_t line = 0;          // of that word, from 0
  std::vector<std::string> words;  // outside strings and comments, in lower case; at least one

  bool has_word(std::string_view word) const;
};

// The statements of some SQL. Nothing is checked.
std::vector<SqlStatement> split_statements(std::string_view script);

}  // namespace acklab::store
