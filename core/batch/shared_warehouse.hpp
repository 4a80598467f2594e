#pragma once

#include <deque>
#include <functional>

#include "core/batch/warehouse.hpp"
#include "core/sim/node.hpp"

namespace acklab::batch {

// The warehouse as the workers share it: one write lock, awaited in simulated time.
class SharedWarehouse {
 public:
  SharedWarehouse(const scenario::BatchSettings& batch, Pool& pool)
      : tables(batch, pool), script(script_of(batch.job)), batch_(batch), pool_(pool) {}

  // `granted` is called once the try has the lock: at once, or later on its node.
  void lock(sim::Node& node, TryId id, Date date, std::function<void()> granted);
  bool is_held_by(TryId id) const { return holder_ == id; }
  // Records what the commit that has just happened changed, and passes the lock on.
  void note_commit(sim::Node& node, Date date, std::int64_t changes);
  // Rolls back, and gives up the lock or the wait for it.
  void abandon(sim::Node& node, TryId id, Date date);

  Warehouse tables;
  Script script;

 private:
  struct Waiter {
    sim::Node* node;
    TryId id;
    std::function<void()> granted;
  };

  void unlock();

  const scenario::BatchSettings& batch_;
  Pool& pool_;
  TryId holder_;
  std::deque<Waiter> waiters_;
  // What readers see, by date if the job's writes keep to one.
  std::map<Date, std::map<Warehouse::Row, std::vector<RowId>>> committed_;
};

}  // namespace acklab::batch
