#include "core/export/sql_examples.hpp"

#include <algorithm>
#include <array>
#include <ranges>

#include <fmt/format.h>

#include "core/text/catalogue.hpp"

namespace acklab::exports {
namespace {

using analysis::TableKind;

// Which runs an example is for, by the last consumer's table.
enum class Suits : std::uint8_t { all, ledger, keyed };

struct Pattern {
  std::string_view name;
  Suits suits;
  std::string_view sql;
};

constexpr auto patterns = std::to_array<Pattern>({
    {"repeats", Suits::ledger,
     "SELECT consumer, message_id,\n"
     "  count(*) AS times\n"
     "FROM {table}\n"
     "GROUP BY consumer, message_id\n"
     "HAVING times > 1"},
    {"repeats", Suits::keyed,
     "SELECT consumer, message_id,\n"
     "  count(*) AS times\n"
     "FROM effects\n"
     "WHERE record_id <=\n"
     "  (SELECT record_id FROM cursor)\n"
     "GROUP BY consumer, message_id\n"
     "HAVING times > 1"},
    {"total", Suits::ledger,
     "SELECT consumer, count(*) AS rows,\n"
     "  sum(amount) AS total\n"
     "FROM {table}\n"
     "GROUP BY consumer"},
    {"rows", Suits::keyed, "SELECT * FROM {table}"},
    {"unapplied", Suits::all,
     "SELECT consumer, message_id, fate\n"
     "FROM outcomes\n"
     "WHERE effects = 0"},
    {"story", Suits::all,
     "SELECT time_ms, kind, detail,\n"
     "  node, record_id\n"
     "FROM trace\n"
     "WHERE message_id = {message}"},
    {"lost_packets", Suits::all,
     "SELECT record_id, packet,\n"
     "  message_id, sent_ms\n"
     "FROM packets\n"
     "WHERE lost"},
    {"slowest", Suits::all,
     "SELECT record_id, message_id,\n"
     "  latency_ms\n"
     "FROM effects\n"
     "ORDER BY latency_ms DESC\n"
     "LIMIT 10"},
    {"report", Suits::all, "SELECT field, value, consumer\nFROM report"},
    {"schema", Suits::all,
     "SELECT name, (SELECT group_concat(name, ', ')\n"
     "  FROM pragma_table_info(s.name)) AS columns\n"
     "FROM sqlite_schema s\n"
     "WHERE type <> 'index'\n"
     "ORDER BY name"},
});

bool holds_effects(const analysis::BusinessTable& table) {
  return schema_of(table.kind).owner == scenario::Role::consumer &&
         table.kind != TableKind::processed_messages;
}

}  // namespace

std::vector<SqlExample> sql_examples(const analysis::Database& database,
                                     analysis::MessageId message) {
  const TableKind kind =
      std::ranges::find_if(std::views::reverse(database.tables), holds_effects)->kind;
  const bool is_keyed = kind == TableKind::latest || kind == TableKind::accounts;
  const std::string_view table = schema_of(kind).name;
  const std::uint32_t number = message ? message.value : 1;
  std::vector<SqlExample> examples;
  for (const auto& [name, suits, sql] : patterns) {
    if (suits == (is_keyed ? Suits::ledger : Suits::keyed)) continue;
    examples.push_back(
        {name,
         text::say(fmt::format("sql.example.{}", name), text::arg("table", table),
                   text::arg("message", number)),
         fmt::format(fmt::runtime(sql), fmt::arg("table", table), fmt::arg("message", number))});
  }
  return examples;
}

}  // namespace acklab::exports
