#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/analysis/database/database.hpp"

namespace acklab::exports {

struct SqlExample {
  std::string_view name;  // not for people
  std::string title;
  std::string sql;
};

// Queries that suit this run's tables. One follows `message`, or else the first.
std::vector<SqlExample> sql_examples(const analysis::Database& database,
                                     analysis::MessageId message);

}  // namespace acklab::exports
