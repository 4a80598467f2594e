#include "core/export/run_file/source_file.hpp"

#include <array>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <system_error>

#include <fmt/format.h>
#include <sqlite3.h>

#include "core/export/run_file/run_file.hpp"
#include "core/export/run_file/schema.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::exports {
namespace {

using scenario::refuse;
using text::arg;
using text::say;

constexpr std::string_view sqlite_mark{"SQLite format 3\0", 16};
constexpr std::size_t header_bytes = 100;
constexpr std::size_t page_size_at = 16;  // two bytes
constexpr std::size_t user_version_at = 60;
constexpr std::size_t application_id_at = 68;
constexpr int longest_cell = 64 << 20;
constexpr std::size_t longest_name = 1024;

// Only of a regular file: reading a pipe would use up what it holds.
std::string header_of(const std::string& path, std::error_code& error) {
  if (!std::filesystem::is_regular_file(path, error)) return {};
  std::ifstream file(path, std::ios::binary);
  if (!file) error = {errno, std::generic_category()};
  std::array<char, header_bytes> bytes{};
  file.read(bytes.data(), bytes.size());
  return {bytes.data(), static_cast<std::size_t>(file.gcount())};
}

std::uint32_t number_at(std::string_view header, std::size_t offset) {
  std::uint32_t number = 0;
  for (const char byte : header.substr(offset, 4)) {
    number = (number << 8U) | static_cast<unsigned char>(byte);
  }
  return number;
}

// By the header alone, so that SQLite never opens a file that is someone else's.
store::Connection open_checked(const std::string& path) {
  std::error_code error;
  const std::string header = header_of(path, error);
  if (error) refuse({path}, "scenario.file.unreadable", arg("cause", error.message()));
  if (!header.starts_with(sqlite_mark)) refuse({path}, "run_file.not_sqlite");
  if (header.size() < header_bytes) refuse_damaged(path, say("run_file.cause.cut_short"));
  if (number_at(header, application_id_at) != application_id) refuse({path}, "run_file.foreign");
  const std::uint32_t format = number_at(header, user_version_at);
  if (format == 0) refuse_damaged(path, say("run_file.cause.no_format"));
  if (format > run_file_format) {
    refuse({path}, "run_file.newer", arg("format", format), arg("known", run_file_format));
  }
  // SQLite misses only whole pages, and would read the end of a part of one as zeros.
  const std::uint32_t page_bytes = number_at(header, page_size_at) >> 16U;
  if (page_bytes > 0 && std::filesystem::file_size(path, error) % page_bytes != 0) {
    refuse_damaged(path, say("run_file.cause.cut_short"));
  }
  return {path, store::Access::read};
}

}  // namespace

bool is_run_file(const std::string& path) {
  std::error_code ignored;
  // By name too, since an emptied file would pass for a scenario that takes every default.
  return scenario::lower_case(path).ends_with(run_file_ending) ||
         header_of(path, ignored).starts_with(sqlite_mark);
}

void refuse_damaged(const std::string& path, std::string_view cause) {
  refuse({path}, "run_file.damaged", arg("cause", cause));
}

SourceFile::SourceFile(std::string path) : path_(std::move(path)), database_(open_checked(path_)) {
  // Nothing that the file itself defines may run.
  sqlite3* handle = database_.handle();
  sqlite3_db_config(handle, SQLITE_DBCONFIG_DEFENSIVE, 1, nullptr);
  sqlite3_db_config(handle, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, nullptr);
  sqlite3_db_config(handle, SQLITE_DBCONFIG_ENABLE_VIEW, 0, nullptr);
  sqlite3_drop_modules(handle, nullptr);
  sqlite3_limit(handle, SQLITE_LIMIT_LENGTH, longest_cell);
  sqlite3_busy_timeout(handle, 2000);
  // One transaction, so that what is checked is what is read.
  database_.execute("PRAGMA cell_size_check = ON; BEGIN");

  require_table("about");
  const Cell lab = about("lab");
  if (!std::holds_alternative<std::string>(lab)) {
    refuse_damaged(path_, say("run_file.cause.no_entry", arg("name", "lab")));
  }
  const auto* known = std::ranges::find(scenario::lab_names, text_of(lab));
  if (known == scenario::lab_names.end()) refuse_unknown(text_of(lab));
  lab_ = static_cast<scenario::Lab>(known - scenario::lab_names.begin());
  require_table("checksums");
  for (const std::string_view table : checked_tables(lab_)) require_table(table);
}

void SourceFile::require_table(std::string_view name) {
  const char* const sql = "SELECT 1 FROM sqlite_schema WHERE type = 'table' AND name = ?";
  if (database_.prepare(sql).query({name}).empty()) {
    refuse_damaged(path_, say("run_file.cause.no_table", arg("table", name)));
  }
}

Cell SourceFile::about(std::string_view name) {
  store::Statement entry = database_.prepare("SELECT value FROM about WHERE name = ?");
  entry.bind(std::array<store::Value, 1>{name});
  return entry.step() ? cell_from(entry.cell(0)) : Cell{};
}

std::optional<std::string> SourceFile::find_altered_table() {
  store::Statement saved = database_.prepare("SELECT checksum FROM checksums WHERE table_name = ?");
  for (const std::string_view table : checked_tables(lab_)) {
    if (saved.query({table}) != std::vector{checksum_of(database_, table)}) {
      return std::string(table);
    }
  }
  return std::nullopt;
}

void SourceFile::refuse_if_altered() {
  if (const std::optional<std::string> table = find_altered_table()) {
    refuse_damaged(path_, say("run_file.cause.altered", arg("table", *table)));
  }
}

std::size_t SourceFile::count_rows(std::string_view table) {
  const std::string sql = fmt::format("SELECT count(*) FROM {}", table);
  return static_cast<std::size_t>(database_.prepare(sql.c_str()).query().at(0));
}

void SourceFile::refuse_unknown(std::string_view name) const {
  refuse({path_}, "run_file.unknown_name", arg("name", name.substr(0, longest_name)));
}

RowReader::RowReader(SourceFile& file, std::string_view table, std::string_view columns)
    : file_(file),
      table_(table),
      columns_(columns),
      rows_(file.database().prepare(
          fmt::format("SELECT {} FROM {} ORDER BY rowid", columns, table).c_str())) {}

bool RowReader::next() {
  ++row_;
  column_ = 0;
  return rows_.step();
}

bool RowReader::next_numbered(std::int64_t first) {
  if (!next()) return false;
  integer(first + row_, first + row_);
  return true;
}

Cell RowReader::cell() {
  return cell_from(rows_.cell(column_++));
}

std::string RowReader::text() {
  if (skip_null()) return {};
  const store::Value value = rows_.cell(column_++);
  require(std::holds_alternative<std::string_view>(value));
  return std::string(std::get<std::string_view>(value));
}

std::string RowReader::name() {
  std::string word = text();
  require(!word.empty() && word.size() <= longest_name);
  return word;
}

std::int64_t RowReader::integer(std::int64_t least, std::int64_t most) {
  const store::Value value = rows_.cell(column_++);
  const auto* number = std::get_if<std::int64_t>(&value);
  require(number != nullptr && *number >= least && *number <= most);
  return *number;
}

sim::Subject RowReader::subject(std::uint32_t count) {
  return skip_null() ? sim::Subject{} : sim::Subject{static_cast<std::uint32_t>(integer(1, count))};
}

bool RowReader::skip_null() {
  const bool is_null = std::holds_alternative<std::monostate>(rows_.cell(column_));
  if (is_null) ++column_;
  return is_null;
}

void RowReader::require(bool fits) const {
  if (fits) return;
  const std::string column =
      scenario::split(columns_, ',').at(static_cast<std::size_t>(column_ - 1));
  refuse_damaged(file_.path(), say("run_file.cause.bad_cell", arg("table", table_),
                                   arg("row", row_ + 1), arg("column", column)));
}

}  // namespace acklab::exports
