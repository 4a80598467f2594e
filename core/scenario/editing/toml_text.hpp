#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "core/scenario/editing/outline.hpp"
#include "core/scenario/input.hpp"
#include "core/scenario/reading/document.hpp"

namespace acklab::scenario {

// The file itself, or a table of one of its arrays. Unlike a Scope, it outlasts an edit.
struct Place {
  std::string_view array;
  std::size_t index = 0;
};

// A TOML text that is changed in small splices, each in the style of the lines around it. Every
// edit leaves valid TOML or throws BadInput, and makes all Scopes, Pairs and Spans stale.
class TomlText {
 public:
  explicit TomlText(SourceText source);

  SourceText source() const;
  const Table& document() const { return document_; }
  const Scope& scope(Place place = {}) const;
  std::string_view at(Span span) const;

  // Values are spelled as TOML.
  void replace(const Pair& pair, std::string value);
  void insert(const Scope& scope, std::string_view key, std::string_view value);
  // With each table that this leaves empty. Returns false if there was none.
  bool erase_pairs(Place place, const std::function<bool(const Pair&)>& is_unwanted);

  // Each of `pairs` is "key = value".
  void append_table(std::string_view array, const std::vector<std::string>& pairs);
  void erase_table(const Scope& table);
  // The loader takes a lone [array] for one [[array]], and this makes it one.
  void make_repeated(Place place, std::string_view array);

 private:
  struct Splice {
    Span span;
    std::string text;
  };

  bool attempt(const Splice& splice);
  void apply(const Splice& splice);
  void adopt(std::string text);

  std::size_t line_start(std::size_t offset) const;
  std::size_t line_end(std::size_t offset) const;
  std::size_t end_of_heading() const;
  Splice new_member(const Holder& holder, std::string_view key, const std::string& pair) const;
  Splice new_item(const Pair& array, const std::string& item) const;
  Splice new_section(std::size_t after, const std::vector<std::string>& lines) const;
  std::size_t end_of_sections_but(const std::vector<std::string_view>& skipped) const;
  Span whole_lines(Span span) const;
  Span with_its_comma(Span item) const;
  void erase(std::vector<Span> spans);

  SourceText source_;  // always ends in a newline, unless it is empty
  std::string newline_;
  bool lacks_last_newline_ = false;
  Table document_;
  Scope root_;
};

std::string toml_string(std::string_view text);

}  // namespace acklab::scenario
