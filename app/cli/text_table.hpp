#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace acklab::cli {

// Users' text on one line, with nothing in it that a terminal would obey.
std::string printable(std::string_view text);

// At most `width` characters, ending in an ellipsis if some were left off.
std::string clipped(std::string_view text, std::size_t width);

// Rows of cells, in columns as wide as their widest cell.
class TextTable {
 public:
  void add(const std::vector<std::string>& cells);
  void add_gap() { rows_.emplace_back(); }
  // Underlines every cell of the row above.
  void add_rule();

  std::string text() const;

 private:
  std::vector<std::vector<std::string>> rows_;
};

}  // namespace acklab::cli
