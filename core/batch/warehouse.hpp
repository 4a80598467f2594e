#pragma once

#include <map>

#include "core/batch/events.hpp"
#include "core/batch/script.hpp"
#include "core/store/sandbox.hpp"

namespace acklab::batch {

// The real database of one simulation: the orders that have arrived, and the job's tables.
class Warehouse {
 public:
  // The most rows that the job's tables may hold together.
  static constexpr std::int64_t most_rows = 1'000'000;

  // The shapes of the tables that it reads go into the pool.
  Warehouse(const scenario::BatchSettings& batch, Pool& pool);

  // Outside a transaction only, or a rollback would take them away again.
  void admit_orders(sim::Instant now);
  std::vector<Date> dates_by(sim::Instant now) const;

  // Returns how many rows changed. Throws store::SandboxError.
  std::int64_t execute(const Statement& statement, Date date, sim::Instant now, sim::Luck luck);
  bool is_in_transaction() const { return sandbox_.is_in_transaction(); }
  void roll_back();
  // They would have gone with the connection that made them.
  void drop_temporary_tables();
  const store::Sandbox& sandbox() const { return sandbox_; }

  using Row = std::pair<ShapeId, std::vector<store::Cell>>;
  using Rows = std::map<Row, std::int64_t>;  // and how many there are of each

  // Of every table but the orders or, with a date, that date's in the result table.
  Rows rows(Date only = {});

  const scenario::BatchSettings& settings() const { return batch_; }

 private:
  // By the page that each begins on, which a new name does not change.
  using TablesByPage = std::map<std::int64_t, std::string>;

  TablesByPage own_tables();
  void read_table(const std::string& name, Date only, Rows& rows);

  const scenario::BatchSettings& batch_;
  Pool& pool_;
  store::Sandbox sandbox_;
  std::size_t admitted_ = 0;
};

// "job.sql:3: no such column: amount"
std::string words_for(const store::SandboxError& error, const Statement& statement,
                      const scenario::BatchSettings& batch);

}  // namespace acklab::batch
