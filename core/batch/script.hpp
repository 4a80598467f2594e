#pragma once

#include <optional>

#include "core/scenario/batch_settings.hpp"
#include "core/sim/site.hpp"

// The SQL that a run carries out, whether it is the lab's or the user's.
namespace acklab::batch {

inline constexpr const char* date_parameter = ":date";

enum class Deed : std::uint8_t { begins, commits, deletes, writes };

struct Statement {
  std::string sql;
  std::uint32_t line = 0;  // in the user's text, from 0
  Deed deed{};
  std::optional<sim::Site> step;  // where a fault can strike after it

  bool undoes_all = false;

  bool does_work() const { return deed >= Deed::deletes; }
};

struct Script {
  std::vector<Statement> statements;
  bool is_by_date = true;  // otherwise it runs once, for all dates
};

// The user's own, or else the statements for `write`.
std::string sql_of(const scenario::JobSettings& job);
// Those, in one transaction if the job is atomic and they have none of their own.
Script script_of(const scenario::JobSettings& job);

// Creates `orders` and the result table.
std::string schema_of(const scenario::BatchSettings& batch);
std::string quoted_name(std::string_view name);

// What a run for these dates writes: each of them, and the days that the job looks back.
std::vector<scenario::Date> with_look_back(const std::vector<scenario::Date>& dates,
                                           const scenario::JobSettings& job);

}  // namespace acklab::batch
