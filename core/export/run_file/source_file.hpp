#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/export/run_file/report_rows.hpp"
#include "core/scenario/lab.hpp"
#include "core/sim/ids.hpp"
#include "core/sim/time.hpp"
#include "core/store/sqlite.hpp"

// Reading a run file's cells, none of which is trusted. Whatever does not fit throws BadInput, and
// what SQLite cannot read throws SqlError.
namespace acklab::exports {

[[noreturn]] void refuse_damaged(const std::string& path, std::string_view cause);

// A file with a run file's header, of a format and a lab that this release knows.
class SourceFile {
 public:
  explicit SourceFile(std::string path);

  const std::string& path() const { return path_; }
  store::Connection& database() { return database_; }
  scenario::Lab lab() const { return lab_; }

  Cell about(std::string_view name);
  std::optional<std::string> find_altered_table();
  void refuse_if_altered();
  std::size_t count_rows(std::string_view table);
  // For a name that only a later release can have written.
  [[noreturn]] void refuse_unknown(std::string_view name) const;

 private:
  void require_table(std::string_view name);

  std::string path_;
  store::Connection database_;
  scenario::Lab lab_{};
};

// The rows of a table in order. Each accessor takes the next cell of the row.
class RowReader {
 public:
  // `columns` are separated by commas.
  RowReader(SourceFile& file, std::string_view table, std::string_view columns);

  bool next();
  // Also takes the first cell, which must count up from `first`.
  bool next_numbered(std::int64_t first = 0);

  Cell cell();
  std::string text();  // empty for NULL
  std::string name();  // not empty, and of a sensible length
  std::int64_t integer(std::int64_t least, std::int64_t most);
  bool flag() { return integer(0, 1) == 1; }
  sim::Instant instant() { return {{integer(0, sim::forever.micros)}}; }
  sim::Subject subject(std::uint32_t count);  // none for NULL

  template <typename Id>
  Id id(std::size_t count) {
    const auto most = static_cast<std::int64_t>(std::min<std::size_t>(count, Id::none)) - 1;
    return Id::at(static_cast<std::size_t>(integer(0, most)));
  }
  template <typename Id>
  Id id_or_none(std::size_t count) {
    return skip_null() ? Id{} : id<Id>(count);
  }

  template <typename Enum, typename Names>
  Enum choice(const Names& names) {
    const std::string word = name();
    const auto found = std::ranges::find(names, word);
    if (found == names.end()) file_.refuse_unknown(word);
    return static_cast<Enum>(found - names.begin());
  }

  // Of the cell that was taken last.
  void require(bool fits) const;

 private:
  bool skip_null();

  SourceFile& file_;
  std::string_view table_;
  std::string_view columns_;
  store::Statement rows_;
  std::int64_t row_ = -1;
  int column_ = 0;
};

}  // namespace acklab::exports
