#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/scenario/input.hpp"

namespace acklab::scenario {

// A CSV file's cells as text, trimmed, without its empty rows or whatever is above its heading.
struct CsvSheet {
  struct Row {
    std::uint32_t line = 0;
    std::vector<std::string> cells;
  };

  char separator = ',';
  Row heading;
  std::vector<Row> rows;
};

// The heading is the first line to have most of the `wanted` names. Throws BadInput.
CsvSheet read_csv(const SourceText& csv, std::span<const std::string_view> wanted);

}  // namespace acklab::scenario
