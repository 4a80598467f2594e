#pragma once

#include <cstddef>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace acklab::cli {

// Users' text on one line, with nothing in it that a terminal would obey.
std::string printable(std::string_view text);

// At most `width` characters, ending in an ellipsis if some were left off.
std::string clipped(std::string_view text, std::size_t width);

// As one argument of a command that is printed to be pasted into a shell.
std::string shell_word(std::string_view text);

// All in a terminal's columns.
struct TableLayout {
  static constexpr std::size_t unlimited = std::numeric_limits<std::size_t>::max();

  std::size_t wrap_at = unlimited;           // a row's last cell goes on beneath itself
  std::size_t widest_column = unlimited;     // a wider cell pushes the rest of its own row along
  std::optional<std::size_t> right_aligned;  // a column
};

// Rows of cells, in columns as wide as their widest cell.
class TextTable {
 public:
  TextTable() = default;
  explicit TextTable(const TableLayout& layout) : layout_(layout) {}

  void add(const std::vector<std::string>& cells);
  void add_gap() { rows_.emplace_back(); }
  // Underlines every cell of the row above.
  void add_rule();

  std::string text() const;

 private:
  std::vector<std::size_t> widths() const;

  TableLayout layout_;
  std::vector<std::vector<std::string>> rows_;
};

}  // namespace acklab::cli
