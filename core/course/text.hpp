#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/course/figure.hpp"
#include "core/course/outcomes.hpp"
#include "core/scenario/reading/document.hpp"
#include "core/text/language.hpp"

// What an author writes, in English and perhaps in Indonesian, with a little markup:
//   **bold**   `code`   [[term]]   [[term|other words for it]]   {total}   {Lane name: total}
// A backslash takes the next character as it is.
namespace acklab::course {

enum class Style : std::uint8_t { plain, bold, code, term };

// Words carry their own spaces, and "\n" starts a paragraph.
struct Span {
  Style style{};
  std::string words;
  std::string term;  // for Glossary::find

  friend bool operator==(const Span&, const Span&) = default;
};

class Text {
 public:
  // Where a figure goes. It is the markup as written until the text is filled.
  struct Blank {
    std::string lane;  // empty for the text's own
    std::string path;
    std::optional<Figure> value;
  };

  struct Piece {
    Span span;
    std::optional<Blank> blank;
  };

  struct Version {
    std::vector<Piece> pieces;
    scenario::Location where;
  };

  // Throws scenario::BadInput for markup that is left open.
  void write(text::Language language, std::string_view markup, const scenario::Location& where);

  // These two throw scenario::BadInput for a figure that the run does not have.
  void fill(const Outcomes& outcomes, LaneRef own_lane);
  // From one run alone, so no blank may name a lane.
  void fill(const scenario::Lane& lane, const analysis::Report& report);

  // In the language in use, or else in English.
  std::vector<Span> spans() const;
  std::string plain() const;

  bool empty() const { return in(text::Language::english).pieces.empty(); }
  // With no pieces, if it was not written in that language.
  const Version& in(text::Language language) const {
    return versions_.at(static_cast<std::size_t>(language));
  }

 private:
  std::array<Version, text::all_languages.size()> versions_;
};

// Removes `KEY = "..."`, or `KEY.en` and `KEY.id`, from the table. The text is empty if none is
// there. Refuses Indonesian with no English, or with other figures than the English has.
Text take_text(scenario::Table& table, std::string_view key);
// The same, but refuses a table that lacks it.
Text take_needed_text(scenario::Table& table, std::string_view key);

}  // namespace acklab::course
