#include "core/export/share/envelope.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include <zlib.h>

#include "core/scenario/input.hpp"

namespace acklab::exports::share {
namespace {

using scenario::refuse;
using text::arg;

constexpr std::string_view mark = "acklab";
constexpr std::string_view alphabet =
    "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
constexpr std::size_t block_bytes = 8;
constexpr std::size_t block_letters = 11;
constexpr std::size_t most_lines_tried = 8;

std::string in_base_62(std::vector<Bytef> bytes) {
  bytes.resize((bytes.size() + block_bytes - 1) / block_bytes * block_bytes);
  std::string letters;
  for (std::size_t at = 0; at < bytes.size(); at += block_bytes) {
    std::uint64_t block = 0;
    for (std::size_t index = 0; index < block_bytes; ++index) {
      block = (block << 8U) | bytes[at + index];
    }
    for (std::size_t index = 0; index < block_letters; ++index, block /= alphabet.size()) {
      letters += alphabet[block % alphabet.size()];
    }
  }
  return letters;
}

// A block that overflows gives other bytes than were sent, which zlib's checksum then refuses.
std::vector<Bytef> from_base_62(std::string_view letters) {
  std::vector<Bytef> bytes;
  for (; letters.size() >= block_letters; letters.remove_prefix(block_letters)) {
    std::uint64_t block = 0;
    for (std::size_t index = block_letters; index-- > 0;) {
      block = block * alphabet.size() + alphabet.find(letters[index]);
    }
    for (std::size_t index = block_bytes; index-- > 0;) {
      bytes.push_back(static_cast<Bytef>(block >> (8 * index)));
    }
  }
  return bytes;
}

// Less what chats and mail put into a long word: breaks, quoting, escapes and invisible letters.
std::string unwrapped(std::string_view text) {
  constexpr auto fillers = std::to_array<std::string_view>(
      {" ", "\t", "\r", "\n", ">", "\\", "\u00A0", "\u00AD", "\u200B", "\u2060", "\uFEFF"});
  std::string plain;
  while (!text.empty()) {
    const auto* filler =
        std::ranges::find_if(fillers, [&](std::string_view one) { return text.starts_with(one); });
    if (filler == fillers.end()) plain += text.front();
    text.remove_prefix(filler == fillers.end() ? 1 : filler->size());
  }
  return plain;
}

// Takes "123-" off the front.
std::optional<std::size_t> take_number(std::string_view& text) {
  // One that is out of range leaves this as it is.
  std::size_t number = std::numeric_limits<std::size_t>::max();
  const char* const end = std::from_chars(text.data(), text.data() + text.size(), number).ptr;
  const auto digits = static_cast<std::size_t>(end - text.data());
  if (digits == 0 || !text.substr(digits).starts_with('-')) return std::nullopt;
  text.remove_prefix(digits + 1);
  return number;
}

struct Envelope {
  std::size_t format = 0;
  std::string_view rest;
};

std::vector<Envelope> envelopes_in(std::string_view text) {
  std::vector<Envelope> found;
  while (found.size() < most_lines_tried && text.find(mark) != std::string_view::npos) {
    text.remove_prefix(text.find(mark) + mark.size());
    const std::optional<std::size_t> format = take_number(text);
    if (format && text.find_first_of("0123456789") == 0) found.push_back({*format, text});
  }
  return found;
}

std::string opened(Envelope envelope, const std::string& source) {
  if (envelope.format > line_format) {
    refuse({source}, "share.error.newer", arg("format", envelope.format),
           arg("known", line_format));
  }
  const std::optional<std::size_t> length = take_number(envelope.rest);
  if (!length) refuse({source}, "share.error.no_letters");
  if (*length > most_letters) refuse({source}, "share.error.too_long", arg("limit", most_letters));
  const std::string_view letters = envelope.rest.substr(0, *length);
  const std::size_t found = std::min(letters.find_first_not_of(alphabet), letters.size());
  if (found < *length) {
    refuse({source}, "share.error.cut_short", arg("found", found), arg("length", *length));
  }
  const std::vector<Bytef> packed = from_base_62(letters);
  std::vector<Bytef> bytes(most_bytes + 1);
  uLongf size = bytes.size();
  const int status = uncompress(bytes.data(), &size, packed.data(), packed.size());
  if (size > most_bytes) refuse({source}, "share.error.too_large", arg("limit", most_bytes >> 20U));
  if (status != Z_OK || envelope.format == 0) refuse({source}, "share.error.damaged");
  bytes.resize(size);
  return {bytes.begin(), bytes.end()};
}

}  // namespace

std::string seal(std::string_view bytes, const std::string& source) {
  if (bytes.size() > most_bytes) {
    refuse({source}, "share.error.too_large", arg("limit", most_bytes >> 20U));
  }
  const std::vector<Bytef> plain(bytes.begin(), bytes.end());
  uLongf size = compressBound(plain.size());
  std::vector<Bytef> packed(size);
  if (compress2(packed.data(), &size, plain.data(), plain.size(), Z_BEST_COMPRESSION) != Z_OK) {
    throw std::bad_alloc();
  }
  packed.resize(size);
  const std::string letters = in_base_62(std::move(packed));
  if (letters.size() > most_letters) {
    refuse({source}, "share.error.too_long", arg("limit", most_letters));
  }
  return std::string(mark) + std::to_string(line_format) + "-" + std::to_string(letters.size()) +
         "-" + letters;
}

std::string unseal(std::string_view text, const std::string& source) {
  const std::string plain = unwrapped(text);
  const std::vector<Envelope> envelopes = envelopes_in(plain);
  if (envelopes.empty()) refuse({source}, "share.error.none");
  // A chat's preview of a message is cut short, and may be copied along with the message.
  std::optional<std::string> first_cause;
  for (const Envelope& envelope : envelopes) {
    try {
      return opened(envelope, source);
    } catch (const scenario::BadInput& error) {
      if (!first_cause) first_cause = error.what();
    }
  }
  throw scenario::BadInput(*first_cause);
}

bool has_envelope(std::string_view text) {
  return !envelopes_in(unwrapped(text)).empty();
}

}  // namespace acklab::exports::share
