#include "app/cli/text_table.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace acklab::cli {
namespace {

constexpr std::size_t gutter = 3;

// In a terminal's columns. fmt knows which characters are wide, and tells only by padding.
std::size_t width_of(std::string_view text) {
  const std::size_t room = text.size();
  return room - (fmt::formatted_size("{:{}}", text, room) - text.size());
}

}  // namespace

std::string printable(std::string_view text) {
  std::string plain(text);
  std::ranges::replace_if(
      plain, [](unsigned char letter) { return letter < ' ' || letter == '\x7f'; }, ' ');
  return plain;
}

std::string clipped(std::string_view text, std::size_t width) {
  return width_of(text) <= width ? std::string(text) : fmt::format("{:.{}}…", text, width - 1);
}

void TextTable::add(const std::vector<std::string>& cells) {
  std::vector<std::string>& row = rows_.emplace_back();
  for (const std::string& cell : cells) row.push_back(printable(cell));
}

void TextTable::add_rule() {
  std::vector<std::string> rule;
  for (const std::string& cell : rows_.back()) {
    const bool is_blank = cell.find_first_not_of(' ') == std::string::npos;
    rule.emplace_back(is_blank ? 0 : width_of(cell), '-');
  }
  rows_.push_back(std::move(rule));
}

std::string TextTable::text() const {
  std::vector<std::size_t> widths;
  for (const auto& row : rows_) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t column = 0; column + 1 < row.size(); ++column) {
      widths[column] = std::max(widths[column], width_of(row[column]));
    }
  }
  std::string lines;
  for (const auto& row : rows_) {
    std::string line;
    for (std::size_t column = 0; column < row.size(); ++column) {
      line += fmt::format("{:{}}", row[column], widths[column] + gutter);
    }
    line.erase(line.find_last_not_of(' ') + 1);
    lines += line + '\n';
  }
  return lines;
}

}  // namespace acklab::cli
