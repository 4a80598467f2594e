#include "core/batch/rerun.hpp"

#include <algorithm>

#include "core/batch/warehouse.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::batch {
namespace {

class Rehearsal {
 public:
  Rehearsal(const scenario::Scenario& scenario, Pool& pool)
      : job_(scenario.batch.job),
        script_(script_of(job_)),
        warehouse_(scenario.batch, pool),
        luck_(scenario.seed) {
    warehouse_.admit_orders(sim::never);
  }

  Warehouse& warehouse() { return warehouse_; }

  // Returns the error that stopped it, if any. The first time, only a constraint may.
  std::string run(std::uint32_t days_later) {
    for (const Date date :
         script_.is_by_date ? warehouse_.dates_by(sim::never) : std::vector{Date{}}) {
      warehouse_.drop_temporary_tables();
      for (const Statement& statement : script_.statements) {
        luck_ = luck_.with(std::uint64_t{0});
        try {
          warehouse_.execute(statement, date, {scenario::one_day * days_later}, luck_);
        } catch (const store::SandboxError& error) {
          warehouse_.roll_back();
          const bool is_a_result =
              error.cause == store::SandboxError::Cause::constraint ||
              (days_later > 0 && error.cause == store::SandboxError::Cause::other);
          if (!is_a_result)
            throw scenario::BadInput(words_for(error, statement, warehouse_.settings()));
          return error.what();
        }
      }
      if (warehouse_.is_in_transaction())
        scenario::refuse(job_.sql_where, "batch.sql.never_commits");
    }
    return {};
  }

 private:
  const scenario::JobSettings& job_;
  Script script_;
  Warehouse warehouse_;
  sim::Luck luck_;
};

void check_has_result(const scenario::JobSettings& job, const Pool& pool) {
  const auto is_result = [](const TableShape& shape) {
    const auto has = [&](std::string_view wanted) {
      return std::ranges::any_of(shape.columns, [&](const std::string& name) {
        return scenario::lower_case(name) == wanted;
      });
    };
    return scenario::lower_case(shape.name) == result_table && has("date") && has("revenue");
  };
  if (std::ranges::none_of(pool.shapes, is_result))
    scenario::refuse(job.sql_where, "batch.sql.no_result");
}

std::vector<Rerun::Difference> differences_between(const Warehouse::Rows& once,
                                                   const Warehouse::Rows& twice) {
  std::map<Warehouse::Row, std::pair<std::int64_t, std::int64_t>> counts;
  for (const auto& [row, count] : once) counts[row].first = count;
  for (const auto& [row, count] : twice) counts[row].second = count;
  std::vector<Rerun::Difference> differences;
  for (const auto& [row, count] : counts) {
    if (count.first != count.second)
      differences.push_back({{row.first, row.second}, count.first, count.second});
  }
  return differences;
}

}  // namespace

Rerun try_twice(const scenario::Scenario& scenario, Pool& pool) {
  const scenario::JobSettings& job = scenario.batch.job;
  if (std::ranges::none_of(script_of(job).statements, &Statement::does_work))
    scenario::refuse(job.sql_where, "batch.sql.empty");
  Rehearsal rehearsal(scenario, pool);
  Rerun rerun{.error = rehearsal.run(0)};
  const Warehouse::Rows once = rehearsal.warehouse().rows();
  check_has_result(job, pool);
  for (const std::uint32_t days : {1U, 365U}) {
    rerun.days_later = days;
    rerun.error = rehearsal.run(days);
    rerun.differences = differences_between(once, rehearsal.warehouse().rows());
    rerun.reads_clock = rehearsal.warehouse().sandbox().has_read_clock();
    rerun.draws_luck = rehearsal.warehouse().sandbox().has_drawn_luck();
    if (!rerun.is_idempotent() || !rerun.reads_clock) break;
  }
  return rerun;
}

}  // namespace acklab::batch
