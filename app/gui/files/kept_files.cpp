#include "app/gui/files/kept_files.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "core/scenario/settings/value_type.hpp"

namespace acklab::gui {
namespace {

// Each piece follows a line with its length.
std::string with_its_length(const std::string& piece) {
  return std::to_string(piece.size()) + "\n" + piece;
}

std::optional<std::string> take_piece(std::string_view& packed) {
  const std::size_t line_end = packed.find('\n');
  if (line_end == std::string_view::npos) return std::nullopt;
  const std::int64_t size = scenario::parse_integer(packed.substr(0, line_end)).value_or(-1);
  if (size < 0 || std::cmp_greater(size, packed.size() - line_end - 1)) return std::nullopt;
  std::string piece(packed.substr(line_end + 1, static_cast<std::size_t>(size)));
  packed.remove_prefix(line_end + 1 + piece.size());
  return piece;
}

bool is_same_file(const scenario::Attachment& one, const scenario::Attachment& other) {
  return one.name == other.name && (one.text == other.text || *one.text == *other.text);
}

}  // namespace

std::string KeptFiles::packed() const {
  std::string text;
  for (const scenario::Attachment& file : files) {
    text += with_its_length(file.name) + with_its_length(file.path) +
            with_its_length(file.is_edited ? "edited" : "") + with_its_length(*file.text);
  }
  return text;
}

KeptFiles KeptFiles::unpack(std::string_view packed) {
  KeptFiles kept;
  while (const std::optional<std::string> name = take_piece(packed)) {
    const std::optional<std::string> path = take_piece(packed);
    const std::optional<std::string> edited = take_piece(packed);
    const std::optional<std::string> text = take_piece(packed);
    if (!path || !edited || !text) break;
    kept.files.push_back(
        {*name, std::make_shared<const std::string>(*text), *path, !edited->empty()});
  }
  return kept;
}

bool KeptFiles::holds(const scenario::Attachment& file) const {
  return std::ranges::any_of(files, [&](const auto& own) { return is_same_file(own, file); });
}

bool KeptFiles::operator==(const KeptFiles& other) const {
  return std::ranges::equal(files, other.files, is_same_file);
}

}  // namespace acklab::gui
