#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/scenario/dates.hpp"
#include "core/scenario/input.hpp"
#include "core/scenario/workload.hpp"

namespace acklab::scenario {

struct Order {
  std::int64_t id = 0;
  Date date;
  std::string product;
  std::int64_t qty = 0;
  Money price = 0;
  sim::Instant arrives;
  std::vector<std::string> others;  // the cells of Orders::other_columns

  Money revenue() const { return qty * price; }
};

struct Orders {
  std::vector<Order> rows;                 // as they arrive
  std::vector<std::string> other_columns;  // of a user's CSV, for their own SQL
};

enum class WriteMode : std::uint8_t { append, replace_partition, replace_table, upsert };
enum class GroupColumn : std::uint8_t { date, product };

struct JobSettings {
  WriteMode write{};
  std::vector<GroupColumn> group_by;
  bool primary_key{};
  bool atomic{};
  std::uint32_t retries{};
  sim::Duration retry_delay;
  sim::Duration timeout;
  sim::Duration work;
  std::uint32_t look_back{};  // days
  std::uint32_t workers{};
  Date today;          // what the job's clock says at time 0
  std::string sql;     // the user's own, in place of `write`
  Location sql_where;  // of its first line

  bool groups_by_product() const { return group_by.size() > 1; }
};

// A run for each of so many dates, a day apart.
struct ScheduleSettings {
  std::uint32_t days{};
  Date first;
};

// Airflow's reprocess_behavior: which dates that have had a run get another.
enum class Reprocess : std::uint8_t { none, failed, completed };

struct BackfillSettings {
  std::optional<sim::Instant> at;
  Date from;
  Date to;
  Reprocess reprocess{};
};

struct PlannedRun {
  sim::Instant at;
  std::vector<Date> dates;  // ascending; empty for every date in the source
};

struct BatchSettings {
  std::string source;
  std::shared_ptr<const Orders> orders;
  JobSettings job;
  ScheduleSettings schedule;
  BackfillSettings backfill;
  std::vector<PlannedRun> runs;
};

}  // namespace acklab::scenario
