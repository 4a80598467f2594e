#include "app/gui/look/line_breaks.hpp"

#include <algorithm>
#include <array>

namespace acklab::gui {
namespace {

constexpr std::size_t longest_orphan = 3;

bool is_digit(char letter) {
  return letter >= '0' && letter <= '9';
}

bool may_break_at(std::string_view line, std::size_t space) {
  const std::string_view after = line.substr(space + 1);
  if (after.size() <= longest_orphan) return false;
  if (after.starts_with("= ") || line.substr(0, space).ends_with(" =")) return false;
  constexpr auto units = std::to_array<std::string_view>({"ms", "s", "min", "h", "d"});
  const std::string_view word = after.substr(0, after.find_first_of(" ,.:;)"));
  return space == 0 || !is_digit(line[space - 1]) || std::ranges::count(units, word) == 0;
}

std::size_t end_of_word(std::string_view line, std::size_t from) {
  std::size_t space = line.find(' ', from + 1);
  while (space != std::string_view::npos && !may_break_at(line, space)) {
    space = line.find(' ', space + 1);
  }
  return std::min(space, line.size());
}

std::size_t end_of_letter(std::string_view line, std::size_t from) {
  const auto continues = [](char byte) { return (static_cast<unsigned char>(byte) >> 6U) == 2; };
  ++from;
  while (from < line.size() && continues(line[from])) ++from;
  return from;
}

}  // namespace

std::string with_line_breaks(std::string_view text, float width,
                             const std::function<float(std::string_view)>& width_of) {
  const auto fitting = [&](std::string_view line, auto end_of_piece) {
    std::size_t end = 0;
    for (float used = 0; end < line.size();) {
      const std::size_t next = end_of_piece(line, end);
      used += width_of(line.substr(end, next - end));
      if (used > width) break;
      end = next;
    }
    return end;
  };
  // No line holds more, so a huge text costs no more for each line than a short one.
  constexpr std::size_t longest_line = 1000;
  std::string broken;
  while (!text.empty()) {
    std::string_view line = text.substr(0, longest_line);
    line = line.substr(0, line.find('\n'));
    std::size_t end = fitting(line, end_of_word);
    if (end == 0 && !line.empty()) {
      end = std::max(fitting(line, end_of_letter), end_of_letter(line, 0));
    }
    broken.append(line.substr(0, end));
    text.remove_prefix(end);
    if (text.starts_with(' ') || text.starts_with('\n')) text.remove_prefix(1);
    if (!text.empty()) broken += '\n';
  }
  return broken;
}

}  // namespace acklab::gui
