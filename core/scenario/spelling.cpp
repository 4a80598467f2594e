#include "core/scenario/spelling.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace acklab::scenario {
namespace {

constexpr std::size_t longest_compared = 100;
constexpr std::size_t shortest_stem = 3;

char lower(char letter) {
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

char fold_letter(char letter) {
  return letter == '_' || letter == ' ' ? '-' : lower(letter);
}

// Insertions, deletions, changes and swaps of neighbours.
std::size_t distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> before(b.size() + 1);
  std::vector<std::size_t> last(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    std::swap(before, last);
    std::swap(last, row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t change = a[i - 1] == b[j - 1] ? 0 : 1;
      row[j] = std::min({last[j] + 1, row[j - 1] + 1, last[j - 1] + change});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], before[j - 2] + 1);
      }
    }
  }
  return row.back();
}

std::string_view without_section(std::string_view key) {
  return key.substr(key.find('.') + 1);
}

}  // namespace

std::string_view trim(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n\f";
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string lower_case(std::string_view text) {
  std::string lowered(text);
  for (char& letter : lowered) letter = lower(letter);
  return lowered;
}

std::string fold(std::string_view name) {
  std::string folded(trim(name));
  for (char& letter : folded) letter = fold_letter(letter);
  return folded;
}

bool same_name(std::string_view a, std::string_view b) {
  return std::ranges::equal(trim(a), trim(b), {}, fold_letter, fold_letter);
}

std::optional<std::string_view> key_under(std::string_view section, std::string_view key) {
  if (key.size() <= section.size() || key[section.size()] != '.' ||
      !same_name(section, key.substr(0, section.size()))) {
    return std::nullopt;
  }
  return key.substr(section.size() + 1);
}

std::string nearest(std::string_view name, const std::vector<std::string>& known) {
  const std::string typed = fold(name.substr(0, longest_compared));
  std::string best;
  std::pair<std::size_t, std::size_t> least;
  for (const std::string& candidate : known) {
    const std::string folded = fold(candidate.substr(0, longest_compared));
    // The wrong section counts as half a slip, and a missing ending as one and a half.
    const std::size_t whole = 2 * distance(typed, folded);
    const std::size_t moved = 1 + 2 * distance(without_section(typed), without_section(folded));
    const std::size_t bare = 1 + 2 * distance(typed, without_section(folded));
    const std::size_t cut_short = folded.starts_with(typed) ? 3 : whole;
    const std::pair score(std::min({whole, moved, bare, cut_short}), whole);
    if (best.empty() || score < least) {
      best = candidate;
      least = score;
    }
  }
  return best;
}

bool is_slip_of(std::string_view name, std::string_view known) {
  const std::size_t slips = distance(fold(name.substr(0, longest_compared)), fold(known));
  return slips <= 2 && 2 * slips < known.size();
}

bool resembles(std::string_view name, std::string_view known) {
  const std::string typed = fold(name);
  const std::string meant = fold(known);
  return is_slip_of(name, known) || (std::min(typed.size(), meant.size()) >= shortest_stem &&
                                     (typed.starts_with(meant) || meant.starts_with(typed)));
}

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> parts;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find(separator), text.size());
    if (const auto part = trim(text.substr(0, end)); !part.empty()) parts.emplace_back(part);
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return parts;
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
  std::string joined;
  for (const std::string& part : parts) {
    if (&part != parts.data()) joined += separator;
    joined += part;
  }
  return joined;
}

}  // namespace acklab::scenario
