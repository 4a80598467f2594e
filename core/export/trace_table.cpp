#include "core/export/trace_table.hpp"

#include <array>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "core/analysis/record_names.hpp"
#include "core/export/run_file/tables.hpp"
#include "core/messaging/names.hpp"

namespace acklab::exports {
namespace {

using analysis::sequence::Filter;

// Those of a run file's `trace` view, and the message's key.
constexpr auto columns = std::to_array<std::string_view>(
    {"record_id", "time_ms", "kind", "detail", "site", "message_id", "key", "node", "peer", "place",
     "item", "value", "trigger_id", "reason_id"});

using Cells = std::array<std::string, columns.size()>;  // empty for none
using Quote = std::string (*)(std::string_view);

std::string json_text(std::string_view text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

template <typename Id>
std::string number_of(Id id) {
  return id ? std::to_string(id.value) : "";
}

// A message's key, or in the batch lab the date itself.
std::string key_of(const messaging::Topology& topology, sim::Subject subject) {
  if (!subject || topology.lab() == scenario::Lab::lake) return {};
  if (topology.lab() == scenario::Lab::batch) return scenario::spell_date(subject);
  return topology.messages.key_text(topology.messages.key(subject));
}

Cells cells_of(const messaging::Topology& topology, std::size_t id, const sim::Record& record,
               Quote quote) {
  const auto text = [quote](std::string_view words) { return words.empty() ? "" : quote(words); };
  const auto name = [&](sim::NodeId node) {
    return node ? quote(topology.cast.roster[node].name) : "";
  };
  const std::int64_t micros = record.time.since_start.micros;
  const bool is_strike = record.kind == sim::EngineEvent::fault_struck;
  const bool has_site = is_strike && record.value >= 0;

  return {std::to_string(id),
          fmt::format("{}.{:03}", micros / 1000, micros % 1000),
          text(analysis::kind_name(record)),
          text(messaging::detail_name(record)),
          has_site ? quote(sim::info_of(static_cast<sim::Site>(record.value)).name) : "",
          number_of(record.subject),
          text(key_of(topology, record.subject)),
          name(record.node),
          name(record.peer),
          record.place ? quote(place_label(topology, record.place)) : "",
          std::to_string(record.item),
          std::to_string(is_strike ? 0 : record.value),
          number_of(record.trigger),
          number_of(record.reason)};
}

template <typename Spell>
void write_lines(const Append& append, const analysis::Run& run, const Filter& filter, Quote quote,
                 const Spell& spell) {
  for (std::size_t id = 0; id < run.trace.size(); ++id) {
    const sim::Record& record = run.trace[id];
    if (record.time < filter.from || record.time > filter.to) continue;
    if (filter.message && record.subject != filter.message) continue;
    append(spell(cells_of(run.topology, id, record, quote)));
  }
}

}  // namespace

std::string csv_text(std::string_view text) {
  // A spreadsheet would run a cell that begins with one of these, even after spaces.
  const std::size_t first = text.find_first_not_of(' ');
  const bool looks_like_formula =
      first != std::string_view::npos && text.find_first_of("=+-@\t\r\n") == first;
  if (!looks_like_formula && text.find_first_of(",;\"\t\r\n") == std::string_view::npos) {
    return std::string(text);
  }
  std::string cell = looks_like_formula ? "\"'" : "\"";
  for (const char letter : text) cell.append(letter == '"' ? 2 : 1, letter);
  return cell + '"';
}

void write_csv(const Append& append, const analysis::Run& run, const Filter& filter) {
  const auto line = [](const auto& cells) { return fmt::format("{}\n", fmt::join(cells, ",")); };
  append(line(columns));
  write_lines(append, run, filter, csv_text, line);
}

void write_json_lines(const Append& append, const analysis::Run& run, const Filter& filter) {
  write_lines(append, run, filter, json_text, [](const Cells& cells) {
    std::string line;
    for (std::size_t index = 0; index < cells.size(); ++index) {
      line.append(index == 0 ? "{\"" : ",\"").append(columns.at(index)).append("\":");
      line += cells.at(index).empty() ? "null" : cells.at(index);
    }
    return line + "}\n";
  });
}

}  // namespace acklab::exports
