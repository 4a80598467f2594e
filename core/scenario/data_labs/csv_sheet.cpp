#include "core/scenario/data_labs/csv_sheet.hpp"

#include <algorithm>

#include <arrow/array.h>
#include <arrow/csv/api.h>
#include <arrow/io/memory.h>
#include <arrow/table.h>

#include "core/scenario/limits.hpp"
#include "core/scenario/saved_text.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::scenario {
namespace {

using text::arg;

constexpr std::uint32_t most_lines_above_heading = 20;

struct Heading {
  std::size_t offset = 0;
  std::uint32_t line = 1;
  char separator = ',';
  std::ptrdiff_t matches = 0;
  std::ptrdiff_t separators = 0;
};

Heading find_heading(std::string_view text, std::span<const std::string_view> wanted) {
  Heading best;
  std::size_t offset = 0;
  for (std::uint32_t line = 1; line <= most_lines_above_heading && offset < text.size(); ++line) {
    const std::size_t end = std::min(text.find('\n', offset), text.size());
    std::string names = lower_case(with_plain_spaces(text.substr(offset, end - offset)));
    std::erase(names, '"');
    for (const char separator : {',', ';', '\t'}) {
      const std::vector<std::string> cells = split(names, separator);
      const auto matches = std::ranges::count_if(
          wanted, [&](std::string_view name) { return std::ranges::count(cells, name) > 0; });
      if (matches > best.matches)
        best = {offset, line, separator, matches, std::ranges::count(names, separator)};
    }
    offset = end + 1;
  }
  return best;
}

struct Ragged {
  std::int64_t row = 0;  // from 1, with the heading
  std::int32_t cells = 0;
  std::int32_t wanted = 0;
  bool is_blank = false;
};

// Every cell as text, the heading's too. Rows of another length are left out, and listed.
arrow::Result<std::shared_ptr<arrow::Table>> parse_cells(std::string_view text, char separator,
                                                         std::vector<Ragged>& ragged) {
  auto read = arrow::csv::ReadOptions::Defaults();
  read.use_threads = false;
  read.autogenerate_column_names = true;
  read.block_size = static_cast<std::int32_t>(text.size() + 1);
  auto parse = arrow::csv::ParseOptions::Defaults();
  parse.delimiter = separator;
  parse.newlines_in_values = true;
  parse.ignore_empty_lines = false;
  parse.invalid_row_handler = [&](const arrow::csv::InvalidRow& row) {
    ragged.push_back({row.number, row.actual_columns, row.expected_columns,
                      row.text.find_first_not_of(" ,;\t\r\n") == std::string_view::npos});
    return arrow::csv::InvalidRowResult::Skip;
  };
  auto convert = arrow::csv::ConvertOptions::Defaults();
  for (std::int64_t column = 0; column < limits::csv_columns; ++column) {
    convert.column_types["f" + std::to_string(column)] = arrow::utf8();
  }
  const std::shared_ptr<arrow::io::InputStream> input =
      arrow::io::BufferReader::FromString(std::string(text) + '\n');
  ARROW_ASSIGN_OR_RAISE(
      const auto reader,
      arrow::csv::TableReader::Make(arrow::io::default_io_context(), input, read, parse, convert));
  ARROW_ASSIGN_OR_RAISE(const auto table, reader->Read());
  return table->CombineChunks();
}

// Returns how many lines the row takes.
std::uint32_t take_cells(const arrow::Table& table, std::int64_t index, CsvSheet::Row& row) {
  std::ptrdiff_t lines = 1;
  for (const auto& column : table.columns()) {
    const std::string_view cell =
        static_cast<const arrow::StringArray&>(*column->chunk(0)).GetView(index);
    lines += std::ranges::count(cell, '\n');
    row.cells.emplace_back(trim(with_plain_spaces(cell)));
  }
  return static_cast<std::uint32_t>(lines);
}

}  // namespace

CsvSheet read_csv(const SourceText& csv, std::span<const std::string_view> wanted) {
  check_is_text(csv);
  const std::string plain = with_plain_lines(csv.text);
  if (std::ranges::count(plain, '\n') > limits::csv_lines)
    refuse({csv.name}, "batch.csv.too_long", arg("limit", limits::csv_lines));
  const Heading heading = find_heading(plain, wanted);
  if (heading.matches == 0) {
    refuse({csv.name}, "batch.csv.no_heading",
           arg("columns", join({wanted.begin(), wanted.end()})));
  }
  const auto refuse_width = [&] {
    refuse({csv.name, heading.line}, "batch.csv.too_wide", arg("limit", limits::csv_columns));
  };
  // Before the parser sets up a column for each.
  if (heading.separators >= limits::csv_columns) refuse_width();
  std::vector<Ragged> ragged;
  const auto parsed =
      parse_cells(std::string_view(plain).substr(heading.offset), heading.separator, ragged);
  if (!parsed.ok()) {
    const std::string cause = parsed.status().message();
    refuse({csv.name},
           cause.find("UTF8") < cause.size() ? "batch.csv.encoding" : "batch.csv.unreadable",
           arg("cause", cause));
  }
  const arrow::Table& table = **parsed;
  if (table.num_columns() > limits::csv_columns) refuse_width();

  CsvSheet sheet{.separator = heading.separator};
  std::uint32_t line = heading.line;
  auto odd = ragged.begin();
  for (std::int64_t index = 0, number = 1; index < table.num_rows() || odd != ragged.end();
       ++number) {
    if (odd != ragged.end() && (odd->row == number || index == table.num_rows())) {
      if (!odd->is_blank) {
        refuse({csv.name, line}, "batch.csv.ragged", arg("cells", odd->cells),
               arg("wanted", odd->wanted));
      }
      ++odd;
      ++line;
      continue;
    }
    CsvSheet::Row row{line};
    line += take_cells(table, index, row);
    if (index++ == 0) {
      sheet.heading = std::move(row);
    } else if (!std::ranges::all_of(row.cells, &std::string::empty)) {
      sheet.rows.push_back(std::move(row));
    }
  }
  return sheet;
}

}  // namespace acklab::scenario
