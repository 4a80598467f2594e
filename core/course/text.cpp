#include "core/course/text.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "core/scenario/spelling.hpp"

namespace acklab::course {
namespace {

using text::Language;

// A line break is a space, as in Markdown, and an empty line starts a paragraph.
std::string reflowed(std::string_view markup) {
  std::string flowed;
  int breaks = 0;
  bool has_gap = false;
  for (const char letter : markup) {
    if (letter == '\n') ++breaks;
    if (letter == ' ' || letter == '\t' || letter == '\r' || letter == '\n') {
      has_gap = true;
      continue;
    }
    if (has_gap && !flowed.empty()) flowed += breaks > 1 ? '\n' : ' ';
    flowed += letter;
    breaks = 0;
    has_gap = false;
  }
  return flowed;
}

class MarkupReader {
 public:
  MarkupReader(std::string_view markup, const scenario::Location& where)
      : rest_(markup), where_(where) {}

  std::vector<Text::Piece> read() && {
    while (!rest_.empty()) read_next();
    if (is_bold_) refuse_open("**");
    return std::move(pieces_);
  }

 private:
  void read_next() {
    if (take("**")) {
      is_bold_ = !is_bold_;
    } else if (take("`")) {
      pieces_.push_back({{Style::code, std::string(take_until("`", "`"))}});
    } else if (take("[[")) {
      add_term(take_until("[[", "]]"));
    } else if (take("{")) {
      add_blank(take_until("{", "}"));
    } else {
      if (rest_.size() > 1) take("\\");
      add_letter(rest_.front());
      rest_.remove_prefix(1);
    }
  }

  bool take(std::string_view mark) {
    if (!rest_.starts_with(mark)) return false;
    rest_.remove_prefix(mark.size());
    return true;
  }

  std::string_view take_until(std::string_view opening, std::string_view closing) {
    const std::size_t end = rest_.find(closing);
    if (end == std::string_view::npos) refuse_open(opening);
    const std::string_view inside = rest_.substr(0, end);
    rest_.remove_prefix(end + closing.size());
    return inside;
  }

  [[noreturn]] void refuse_open(std::string_view mark) const {
    scenario::refuse(where_, "lessons.error.left_open", text::arg("mark", mark));
  }

  void add_letter(char letter) {
    if (pieces_.empty() || pieces_.back().blank || pieces_.back().span.style != style())
      pieces_.push_back({{style()}});
    pieces_.back().span.words += letter;
  }

  void add_term(std::string_view inside) {
    const std::size_t bar = inside.find('|');
    const std::string_view words = inside.substr(bar + 1);  // all of it, if there is no bar
    pieces_.push_back({{Style::term, std::string(scenario::trim(words)),
                        std::string(scenario::trim(inside.substr(0, bar)))}});
  }

  void add_blank(std::string_view inside) {
    const std::size_t colon = inside.rfind(':');
    Text::Blank blank{.path = std::string(scenario::trim(inside.substr(colon + 1)))};
    if (colon != std::string_view::npos) blank.lane = scenario::trim(inside.substr(0, colon));
    pieces_.push_back({{style(), "{" + std::string(inside) + "}"}, std::move(blank)});
  }

  Style style() const { return is_bold_ ? Style::bold : Style::plain; }

  std::string_view rest_;
  const scenario::Location& where_;
  std::vector<Text::Piece> pieces_;
  bool is_bold_ = false;
};

std::set<std::string> figures_in(const Text::Version& version) {
  std::set<std::string> figures;
  for (const Text::Piece& piece : version.pieces) {
    if (piece.blank)
      figures.insert(scenario::fold(piece.blank->lane) + ":" + scenario::fold(piece.blank->path));
  }
  return figures;
}

void check_versions_agree(const Text& written, std::string_view key) {
  const Text::Version& english = written.in(Language::english);
  const Text::Version& indonesian = written.in(Language::indonesian);
  if (indonesian.pieces.empty()) return;
  if (english.pieces.empty())
    scenario::refuse(indonesian.where, "lessons.error.no_english", text::arg("key", key));
  if (figures_in(english) != figures_in(indonesian)) {
    scenario::refuse(indonesian.where, "lessons.error.figures_differ",
                     text::arg("line", english.where.line));
  }
}

}  // namespace

void Text::write(Language language, std::string_view markup, const scenario::Location& where) {
  const std::string flowed = reflowed(markup);
  versions_.at(static_cast<std::size_t>(language)) = {MarkupReader(flowed, where).read(), where};
}

void Text::fill(const Outcomes& outcomes, LaneRef own_lane) {
  for (Version& version : versions_) {
    for (auto& [span, blank] : version.pieces) {
      if (!blank) continue;
      const LaneRef lane =
          blank->lane.empty() ? own_lane : outcomes.lane_named(blank->lane, version.where);
      blank->value =
          figure_at(blank->path, outcomes.settings(lane), outcomes.run(lane).report, version.where);
    }
  }
}

void Text::fill(const scenario::Lane& lane, const analysis::Report& report) {
  for (Version& version : versions_) {
    for (auto& [span, blank] : version.pieces) {
      if (!blank) continue;
      if (!blank->lane.empty())
        scenario::refuse(version.where, "lessons.error.one_lane", text::arg("figure", span.words));
      blank->value = figure_at(blank->path, lane, report, version.where);
    }
  }
}

std::vector<Span> Text::spans() const {
  const Version& own = in(text::language());
  std::vector<Span> spans;
  for (const auto& [span, blank] : (own.pieces.empty() ? in(Language::english) : own).pieces) {
    const std::string words = blank && blank->value ? figure_words(*blank->value) : span.words;
    if (!spans.empty() && spans.back().style == span.style && span.style != Style::term) {
      spans.back().words += words;
    } else {
      spans.push_back({span.style, words, span.term});
    }
  }
  return spans;
}

std::string Text::plain() const {
  std::string words;
  for (const Span& span : spans()) words += span.words;
  return words;
}

Text take_text(scenario::Table& table, std::string_view key) {
  Text written;
  const auto write = [&](Language language, const scenario::Entry& entry) {
    written.write(language, entry.text_for(scenario::types::free_text()), entry.where);
  };
  const scenario::Table versions = table.take_section(key);
  for (const scenario::Entry& entry : versions.entries) {
    const auto* const language = std::ranges::find_if(text::all_languages, [&](Language one) {
      return scenario::same_name(code_of(one), entry.key);
    });
    if (language == text::all_languages.end()) {
      scenario::refuse(entry.where, "lessons.error.no_such_language", text::arg("key", key),
                       text::arg("code", entry.key));
    }
    write(*language, entry);
  }
  if (const scenario::Entry* alone = table.find(key)) write(Language::english, *alone);
  std::erase_if(table.entries,
                [&](const scenario::Entry& entry) { return scenario::same_name(entry.key, key); });
  check_versions_agree(written, key);
  return written;
}

Text take_needed_text(scenario::Table& table, std::string_view key) {
  Text written = take_text(table, key);
  if (written.empty()) scenario::refuse(table.where, "lessons.error.lacks", text::arg("key", key));
  return written;
}

}  // namespace acklab::course
