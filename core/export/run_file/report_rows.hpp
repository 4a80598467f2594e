#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/analysis/report.hpp"
#include "core/scenario/expectation.hpp"
#include "core/store/sqlite.hpp"

// A report as the rows of a run file's `report` table, and back. Anomalies have a table of their
// own.
namespace acklab::exports {

using store::Cell;
using store::cell_from;
using store::text_of;
using store::value_in;

template <typename Json>
Json cells_json(const std::vector<Cell>& cells) {
  Json list = Json::array();
  for (const Cell& cell : cells) {
    std::visit(
        [&]<typename Held>(const Held& held) {
          if constexpr (std::is_same_v<Held, std::monostate>) {
            list.push_back(nullptr);
          } else {
            list.push_back(held);
          }
        },
        cell);
  }
  return list;
}

struct ReportRow {
  std::string consumer;  // empty for a field of the whole run
  scenario::Field field{};
  Cell value;  // a list is JSON
};

std::vector<ReportRow> rows_of(const analysis::Report& report);

// Sets that field of a report whose groups have their names. False if the value does not fit it.
// A field that this release does not know is passed over.
bool set_field(analysis::Report& report, std::string_view consumer, std::string_view field,
               const Cell& value);

// JSON lists of whole numbers, which other tables hold too. None if the text is not one.
std::string json_of(const std::vector<std::int64_t>& numbers);
std::optional<std::vector<std::int64_t>> numbers_in(const Cell& json);

}  // namespace acklab::exports
