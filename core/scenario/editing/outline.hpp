#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/scenario/saved_text.hpp"

// Where each key and table of a TOML text is written. Keys are flattened as the loader flattens
// them, so what the two call one table is the same, however it is spelled.
namespace acklab::scenario {

// Bytes of the text; `end` is exclusive.
struct Span {
  std::size_t begin = 0;
  std::size_t end = 0;
};

// `key = value`, where the value is not a table.
struct Pair {
  std::string key;
  Span whole;
  Span value;
  std::size_t holder = 0;
};

// What pairs are written in: the top of the file, the lines under a header, or braces.
struct Holder {
  enum class Kind : std::uint8_t { top, header, braces };

  struct Member {
    std::string key;
    Span whole;
  };

  Kind kind{};
  std::string prefix;      // of its keys
  Span opening;            // the header, or the braces with all that is in them
  Span whole;              // up to the end of its last member, and from its key if it has one
  std::size_t parent = 0;  // of braces that have a key
  std::vector<Member> members;
};

// The file, or one table of an array of tables.
struct Scope {
  std::string key;              // of that array
  std::vector<Holder> holders;  // the first is the table's own
  std::vector<Pair> pairs;
  std::vector<Scope> tables;  // of its own arrays, in the file's order

  std::vector<const Scope*> all(std::string_view array) const;
  const Pair* find(std::string_view pair_key) const;
};

// The text must be valid TOML that ends in a newline.
Scope outline_of(std::string_view text);

}  // namespace acklab::scenario
