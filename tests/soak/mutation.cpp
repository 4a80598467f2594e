#include "tests/soak/mutation.hpp"

#include <algorithm>

namespace acklab::testing {
namespace {

using namespace std::string_view_literals;

std::string stumbling_block(Dice& dice) {
  return dice.pick({"0",
                    "-1",
                    "9223372036854775807",
                    "99999999999999999999",
                    "1e400",
                    "nan",
                    ".",
                    "..",
                    ":",
                    "=",
                    ",",
                    ";",
                    "-",
                    " ",
                    "\t",
                    "\n",
                    "\r",
                    "\0"sv,
                    "\"",
                    "'",
                    R"(""")",
                    "\\",
                    "\\u",
                    "\\uD800",
                    "[",
                    "]",
                    "[[",
                    "]]",
                    "{",
                    "}",
                    "**",
                    "`",
                    "|",
                    "#",
                    "%s",
                    "é",
                    "\xFF",
                    "\xEF\xBB\xBF",
                    "\u2028",
                    "forever",
                    "true"});
}

void slip(std::string& text, const std::string& other, Dice& dice) {
  const std::size_t at = dice.below(text.size() + 1);
  const std::size_t length =
      std::min<std::size_t>(1 + dice.below(dice.one_in(4) ? 60 : 4), text.size() - at);
  const std::size_t digit = std::min(text.find_first_of("0123456789", at), text.size());
  const std::size_t line = std::min(text.find('\n', at), text.size());
  const std::size_t others_line =
      std::min(other.find('\n', dice.below(other.size() + 1)), other.size());
  switch (dice.below(8)) {
    case 0:
      text.erase(at, length);
      return;
    case 1:
      text.replace(at, 1, 1, static_cast<char>(dice.below(256)));
      return;
    case 2:
      text.insert(at, text.substr(at, length));
      return;
    case 3:
      text.replace(digit, 1, dice.pick({"0", "7", "-1", "99999999999999999999"}));
      return;
    case 4:
      text.erase(line, text.find('\n', line + 1) - line);
      return;
    case 5:
      text.insert(line, other.substr(others_line, other.find('\n', others_line + 1) - others_line));
      return;
    default:
      text.erase(at, dice.one_in(2) ? 0 : length);
      text.insert(at, stumbling_block(dice));
  }
}

}  // namespace

std::string mutated(std::span<const std::string> samples, Dice& dice) {
  std::string text = samples[dice.below(samples.size())];
  for (std::uint32_t left = 1 + dice.below(3); left > 0; --left)
    slip(text, samples[dice.below(samples.size())], dice);
  return text;
}

}  // namespace acklab::testing
