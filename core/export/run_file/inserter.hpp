#pragma once

#include <array>
#include <concepts>
#include <optional>

#include <fmt/format.h>

#include "core/sim/ids.hpp"
#include "core/sim/time.hpp"
#include "core/store/sqlite.hpp"

namespace acklab::exports {

// Adds rows to one table. An id that names nothing becomes NULL, and so does an empty name.
class Inserter {
 public:
  Inserter(store::Connection& database, std::string_view table)
      : database_(database), table_(table) {}

  template <typename... Cells>
  void operator()(const Cells&... cells) {
    add(std::array<store::Value, sizeof...(cells)>{value_of(cells)...});
  }

  void add(std::span<const store::Value> row) {
    if (!insert_) {
      std::string marks = "?";
      for (std::size_t column = 1; column < row.size(); ++column) marks += ",?";
      insert_ = database_.prepare(fmt::format("INSERT INTO {} VALUES ({})", table_, marks).c_str());
    }
    insert_->bind(row);
    insert_->step();
  }

 private:
  static store::Value value_of(std::integral auto number) {
    return static_cast<std::int64_t>(number);
  }
  static store::Value value_of(sim::Instant instant) { return instant.since_start.micros; }
  static store::Value value_of(const std::same_as<store::Value> auto& value) { return value; }
  static store::Value value_of(std::string_view text) { return text; }
  template <typename Tag, typename Number>
  static store::Value value_of(sim::Id<Tag, Number> id) {
    return id ? value_of(id.value) : store::Value{};
  }

  store::Connection& database_;
  std::string_view table_;
  std::optional<store::Statement> insert_;
};

}  // namespace acklab::exports
