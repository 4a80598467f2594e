#include "core/batch/worker.hpp"

#include <algorithm>

#include "core/batch/orchestrator.hpp"

namespace acklab::batch {

void Worker::start(TryId id, sim::Port<Orchestrator> orchestrator) {
  node_.record({.kind = Event::try_started, .item = id.value});
  const std::vector<Date>& asked = pool_[pool_[id].run].dates;
  const bool is_for_all = asked.empty() || !warehouse_.script.is_by_date;
  tries_[id] = {orchestrator,
                is_for_all ? warehouse_.tables.dates_by(node_.now()) : with_look_back(asked, job_)};
  advance(id);
}

void Worker::lose_memory() {
  // Those that wait go first, or the lock would be passed to one of them.
  for (const bool holds : {false, true}) {
    for (const auto& entry : tries_) {
      if (warehouse_.is_held_by(entry.first) == holds)
        warehouse_.abandon(node_, entry.first, date_of(entry.first));
    }
  }
  tries_.clear();
}

Date Worker::date_of(TryId id) const {
  const Progress& progress = tries_.at(id);
  return warehouse_.script.is_by_date ? progress.dates[progress.date] : Date{};
}

void Worker::advance(TryId id) {
  Progress& progress = tries_.at(id);
  const Script& script = warehouse_.script;
  if (progress.statement == script.statements.size()) {
    progress.statement = 0;
    ++progress.date;
  }
  if (progress.date == (script.is_by_date ? progress.dates.size() : 1)) {
    node_.record({.kind = Event::try_finished, .item = id.value});
    return report(id, sim::Site::done);
  }
  const auto go = [this, id] {
    if (warehouse_.is_held_by(id)) return execute(id);
    warehouse_.lock(node_, id, date_of(id), [this, id] { execute(id); });
  };
  const Statement& next = script.statements[progress.statement];
  if (next.deed == Deed::commits) return go();
  const auto working = std::ranges::count_if(script.statements, &Statement::does_work);
  node_.after(next.does_work() ? job_.work / working : sim::Duration{}, go);
}

void Worker::execute(TryId id) {
  Progress& progress = tries_.at(id);
  const Date date = date_of(id);
  if (progress.statement == 0) warehouse_.tables.drop_temporary_tables();
  const Statement& statement = warehouse_.script.statements[progress.statement++];
  const sim::Luck luck = node_.luck(sim::Purpose::sql, date, pool_[id].number)
                             .with(pool_[id].run.value)
                             .with(progress.statement);
  try {
    const std::int64_t changes = warehouse_.tables.execute(statement, date, node_.now(), luck);
    progress.changes = statement.undoes_all ? 0 : progress.changes + changes;
    if (statement.does_work()) {
      node_.record(
          {.kind = statement.deed == Deed::deletes ? Event::rows_deleted : Event::rows_written,
           .subject = date,
           .item = id.value,
           .value = changes});
    }
  } catch (const store::SandboxError& error) {
    if (error.cause > store::SandboxError::Cause::constraint)
      throw scenario::BadInput(words_for(error, statement, warehouse_.tables.settings()));
    node_.record({.kind = Event::statement_failed,
                  .subject = date,
                  .item = id.value,
                  .value = std::ssize(pool_.errors)});
    pool_.errors.emplace_back(error.what());
    warehouse_.abandon(node_, id, date);
    return report(id, sim::Site::failure);
  }
  if (!warehouse_.tables.is_in_transaction())
    warehouse_.note_commit(node_, date, std::exchange(progress.changes, 0));
  if (!statement.step) return advance(id);

  // A statement for the whole table answers to a fault on any of its dates.
  sim::Cargo dates(date);
  for (std::size_t index = 0; !date && index < progress.dates.size(); ++index)
    dates.add(progress.dates[index]);
  node_.step(*statement.step, dates, [this, id] { advance(id); });
}

void Worker::report(TryId id, sim::Site word) {
  const sim::Port<Orchestrator> orchestrator = tries_.at(id).orchestrator;
  tries_.erase(id);
  const sim::Sent sent = node_.send(word, {}, orchestrator, [id, word](Orchestrator& to) {
    to.hear(id, word == sim::Site::done);
  });
  // Its heartbeats end with it, and are missed unless the word comes first.
  const sim::Instant missed = node_.now() + job_.timeout;
  if (sent.arrival >= missed)
    node_.remind(orchestrator, missed, [id](Orchestrator& to) { to.miss(id); });
}

}  // namespace acklab::batch
