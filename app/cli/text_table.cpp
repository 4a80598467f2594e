#include "app/cli/text_table.hpp"

#include <algorithm>
#include <cctype>

#include <fmt/format.h>

#include "core/scenario/spelling.hpp"

namespace acklab::cli {
namespace {

constexpr std::string_view gutter = "   ";

// In a terminal's columns. fmt knows which characters are wide, and tells only by padding.
std::size_t width_of(std::string_view text) {
  const std::size_t room = text.size();
  return room - (fmt::formatted_size("{:{}}", text, room) - text.size());
}

// The text begins at column `indent`, and so does each further line.
std::string wrapped(std::string_view text, std::size_t indent, std::size_t limit) {
  if (indent + width_of(text) <= limit) return std::string(text);
  std::string lines;
  std::size_t column = indent;
  for (const std::string& word : scenario::split(text, ' ')) {
    if (!lines.empty()) {
      const bool fits = column + 1 + width_of(word) <= limit;
      lines += fits ? " " : '\n' + std::string(indent, ' ');
      column = fits ? column + 1 : indent;
    }
    lines += word;
    column += width_of(word);
  }
  return lines;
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

std::string shell_word(std::string_view text) {
  const bool is_plain = !text.empty() && std::ranges::all_of(text, [](unsigned char letter) {
    return std::isalnum(letter) != 0 ||
           std::string_view("_-.,:=/+").find(static_cast<char>(letter)) != std::string_view::npos;
  });
  if (is_plain) return std::string(text);
  std::string quoted = "'";
  for (const char letter : printable(text)) {
    quoted += letter == '\'' ? R"('\'')" : std::string(1, letter);
  }
  return quoted + "'";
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

std::vector<std::size_t> TextTable::widths() const {
  std::vector<std::size_t> widths;
  for (const auto& row : rows_) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t column = 0; column + 1 < row.size(); ++column) {
      const std::size_t width = width_of(row[column]);
      if (width <= layout_.widest_column) widths[column] = std::max(widths[column], width);
    }
  }
  return widths;
}

std::string TextTable::text() const {
  const std::vector<std::size_t> width = widths();
  std::string lines;
  for (const auto& row : rows_) {
    std::string line;
    for (std::size_t column = 0; column + 1 < row.size(); ++column) {
      line += column == layout_.right_aligned ? fmt::format("{:>{}}", row[column], width[column])
                                              : fmt::format("{:{}}", row[column], width[column]);
      line += gutter;
    }
    if (!row.empty()) line += wrapped(row.back(), width_of(line), layout_.wrap_at);
    line.erase(line.find_last_not_of(' ') + 1);
    lines += line + '\n';
  }
  return lines;
}

}  // namespace acklab::cli
