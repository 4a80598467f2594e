#include "app/gui/session/draft.hpp"

#include <algorithm>
#include <array>

#include <toml++/toml.h>

#include "core/scenario/fault_text.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::gui {
namespace {

// From 1, and inclusive.
struct Lines {
  std::uint32_t first = 0;
  std::uint32_t last = 0;
};

// Where a file writes its faults: a [[fault]] table each, or all in one piece in any other way.
struct WrittenFaults {
  std::vector<Lines> tables;
  std::optional<Lines> one_piece;
};

Lines lines_of(const toml::node& node) {
  Lines lines{node.source().begin.line, node.source().end.line};
  const toml::table* table = node.as_table();
  if (table == nullptr || table->is_inline()) return lines;
  // The comments after a table's last value are about what follows.
  lines.last = lines.first;
  for (const auto& [key, value] : *table) lines.last = std::max(lines.last, lines_of(value).last);
  return lines;
}

bool has_headers(const toml::node& node) {
  return node.is_array_of_tables() && !node.as_array()->front().as_table()->is_inline();
}

WrittenFaults find_faults(const scenario::SourceText& source) {
  WrittenFaults written;
  try {
    const toml::table file = toml::parse(source.text);
    for (const auto& [key, node] : file) {
      if (!scenario::same_name(key.str(), "fault")) continue;
      if (has_headers(node)) {
        for (const toml::node& table : *node.as_array()) written.tables.push_back(lines_of(table));
      } else {
        written.one_piece = lines_of(node);
      }
    }
  } catch (const toml::parse_error& error) {
    scenario::refuse({source.name, error.source().begin.line}, "window.error.cannot_edit",
                     text::arg("cause", error.description()));
  }
  std::ranges::sort(written.tables, {}, &Lines::first);
  return written;
}

std::size_t start_of_line(const std::string& text, std::uint32_t line) {
  std::size_t start = 0;
  for (; line > 1 && start < text.size(); --line) {
    start = std::min(text.find('\n', start), text.size() - 1) + 1;
  }
  return start;
}

void erase(std::string& text, Lines lines) {
  const std::size_t start = start_of_line(text, lines.first);
  text.erase(start, start_of_line(text, lines.last + 1) - start);
  if (start >= 2 && text.compare(start - 2, 2, "\n\n") == 0 &&
      (start == text.size() || text[start] == '\n')) {
    text.erase(start - 1, 1);
  }
}

void append(std::string& text, const sim::Fault& fault) {
  if (!text.empty()) text += text.ends_with('\n') ? "\n" : "\n\n";
  text += scenario::to_toml(fault);
}

// TOML cannot add a table to an inline array, so such a plan is first written out as tables.
Draft ready_to_edit(Draft draft, std::span<const sim::Fault> plan) {
  if (const std::optional<Lines> lines = find_faults(draft.source).one_piece) {
    erase(draft.source.text, *lines);
    for (const sim::Fault& fault : plan) append(draft.source.text, fault);
  }
  draft.faults_edited = true;
  return draft;
}

}  // namespace

std::string_view spelling_of(scenario::BrokerKind broker) {
  constexpr std::array<std::string_view, 4> spellings{"kafka", "rabbitmq", "sqs", "none"};
  return spellings.at(static_cast<std::size_t>(broker));
}

scenario::ScenarioFile load(const Draft& draft) {
  scenario::LoadOptions options = draft.options;
  if (draft.broker)
    options.overrides.push_back("broker=" + std::string(spelling_of(*draft.broker)));
  return scenario::load(draft.source, options);
}

Draft with_fault(Draft draft, std::span<const sim::Fault> plan, const sim::Fault& fault) {
  draft = ready_to_edit(std::move(draft), plan);
  append(draft.source.text, fault);
  return draft;
}

Draft without_fault(Draft draft, std::span<const sim::Fault> plan, std::size_t position) {
  draft = ready_to_edit(std::move(draft), plan);
  const std::vector<Lines> tables = find_faults(draft.source).tables;
  if (position >= tables.size()) scenario::refuse({draft.source.name}, "window.error.not_in_file");
  erase(draft.source.text, tables[position]);
  return draft;
}

}  // namespace acklab::gui
