#include "core/export/mermaid.hpp"

#include <cctype>

#include <fmt/format.h>

#include "core/analysis/sequence/captions.hpp"
#include "core/export/plain_text.hpp"
#include "core/text/catalogue.hpp"

namespace acklab::exports {
namespace {

using analysis::sequence::Form;
using analysis::sequence::Item;
using analysis::sequence::Layout;
using analysis::sequence::LifelineId;
using analysis::sequence::Mark;
using analysis::sequence::Row;

// Anything that Mermaid could read as syntax, a directive, HTML or mathematics becomes "#59;".
std::string escaped(std::string_view text) {
  constexpr std::string_view harmless = " ,.-+_()'/?!=";
  const std::string plain = utf8_of(letters_of(text));
  std::string out;
  for (std::size_t index = 0; index < plain.size(); ++index) {
    const auto byte = static_cast<unsigned char>(plain[index]);
    const bool is_prose_colon = byte == ':' && plain[index + 1] == ' ' && !out.ends_with("wrap");
    if (byte >= 0x80 || std::isalnum(byte) != 0 || is_prose_colon ||
        harmless.find(plain[index]) != std::string_view::npos) {
      out += plain[index];
    } else {
      out += fmt::format("#{};", byte);
    }
  }
  return out;
}

// Names are only ever labels, so none can be taken for a keyword.
std::string id_of(const Layout& layout, LifelineId lifeline) {
  return fmt::format("n{}", layout.column_of[lifeline.value] + 1);
}

std::string note_across(const Layout& layout, std::string_view words) {
  return fmt::format("    Note over n1,n{}: {}\n", layout.columns.size(), escaped(words));
}

std::string lines_of(const Layout& layout, const Row& row) {
  if (row.is_fold) return note_across(layout, caption_of(layout, row));
  const Item& item = layout.item_of(row);
  const std::string words = escaped(caption_of(layout, row));
  const std::string from = id_of(layout, item.from);
  const std::string to = id_of(layout, item.to);
  switch (item.form) {
    case Form::note:
      return fmt::format("    Note over {}: {}\n", from, words);
    case Form::link:
      return fmt::format("    Note over {},{}: {}\n", from, to, words);
    case Form::departure:
      return fmt::format("    Note {} of {}: {}\n", item.from < item.to ? "right" : "left", from,
                         words);
    default:
      break;
  }
  std::string lines =
      fmt::format("    {}{}{}{}: {}\n", from, layout.sequence->is_reply(item) ? "--" : "-",
                  item.mark == Mark::dropped ? "x" : ">>", to, words);
  if (item.anomaly) lines += fmt::format("    Note right of {}: {}\n", to, escaped(tag_of(item)));
  return lines;
}

}  // namespace

std::string mermaid_of(const Layout& layout, const Heading& heading) {
  std::string text = fmt::format("sequenceDiagram\n    title {}\n", escaped(heading.title));
  for (const analysis::sequence::Column& column : layout.columns) {
    text += fmt::format("    participant {} as {}\n", id_of(layout, column.lifeline),
                        escaped(layout.sequence->lifelines[column.lifeline].name));
  }
  text += note_across(layout, heading.conditions);
  for (const Row& row : layout.rows) text += lines_of(layout, row);
  for (const Heading::Outcome& outcome : heading.outcomes)
    text += note_across(layout, outcome.words);
  return text;
}

}  // namespace acklab::exports
