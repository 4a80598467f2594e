#include "core/scenario/saved_text.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <arrow/util/utf8.h>

#include "core/scenario/limits.hpp"

namespace acklab::scenario {
namespace {

struct Lookalike {
  std::string_view letter;
  std::string_view key;
};

constexpr std::string_view no_break_space = "scenario.lookalike.space";
constexpr auto lookalikes = std::to_array<Lookalike>({
    {"\u00A0", no_break_space},
    {"\u202F", no_break_space},
    {"\u200B", "scenario.lookalike.invisible"},
    {byte_order_mark, "scenario.lookalike.invisible"},
    {"“", "scenario.lookalike.quote"},
    {"”", "scenario.lookalike.quote"},
    {"‘", "scenario.lookalike.quote"},
    {"’", "scenario.lookalike.quote"},
    {"–", "scenario.lookalike.dash"},
    {"—", "scenario.lookalike.dash"},
    {"−", "scenario.lookalike.dash"},
});

const Lookalike* lookalike_at(std::string_view text) {
  if (static_cast<unsigned char>(text.front()) < 0x80U) return nullptr;
  const auto* found = std::ranges::find_if(
      lookalikes, [text](const Lookalike& each) { return text.starts_with(each.letter); });
  return found == lookalikes.end() ? nullptr : found;
}

}  // namespace

void check_is_text(const SourceText& source) {
  if (std::cmp_greater(source.text.size(), limits::file_bytes)) {
    refuse({source.name}, "scenario.file.too_large", text::arg("limit", limits::file_mebibytes));
  }
  if (source.text.find('\0') != std::string::npos) refuse({source.name}, "scenario.file.not_text");
}

void check_is_utf8(const SourceText& source) {
  check_is_text(source);
  arrow::util::InitializeUTF8();
  std::string_view rest = source.text;
  for (std::uint32_t number = 1; !rest.empty(); ++number) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    if (!arrow::util::ValidateUTF8(line)) refuse({source.name, number}, "scenario.file.encoding");
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
  }
}

std::string with_plain_lines(std::string_view text) {
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  std::string plain;
  for (; !text.empty(); text.remove_prefix(1)) {
    if (!text.starts_with("\r\n")) plain += text.front() == '\r' ? '\n' : text.front();
  }
  return plain;
}

std::string with_plain_spaces(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    const Lookalike* found = lookalike_at(text);
    const bool is_space = found != nullptr && found->key == no_break_space;
    plain += is_space ? ' ' : text.front();
    text.remove_prefix(is_space ? found->letter.size() : 1);
  }
  return plain;
}

std::string_view line_of(std::string_view text, std::uint32_t number) {
  for (std::uint32_t line = 1; line < number; ++line) text.remove_prefix(text.find('\n') + 1);
  return text.substr(0, text.find('\n'));
}

std::string with_lookalike_named(std::string message, std::string_view text) {
  for (; !text.empty(); text.remove_prefix(1)) {
    if (const Lookalike* found = lookalike_at(text))
      return text::say(found->key, text::arg("message", message));
  }
  return message;
}

}  // namespace acklab::scenario
