#include "core/batch/orchestrator.hpp"

#include <algorithm>

#include "core/batch/worker.hpp"

namespace acklab::batch {

void Orchestrator::boot() {
  node_.watch_links([this](sim::NodeId worker, sim::Link state) { watch(worker, state); });
  if (batch_.schedule.days > 0) node_.afresh_at({}, [this] { schedule(0); });
  for (const scenario::PlannedRun& run : batch_.runs) {
    node_.afresh_at(run.at, [this, &run] { create(RunKind::planned, run.dates); });
  }
  if (batch_.backfill.at) node_.afresh_at(*batch_.backfill.at, [this] { backfill(); });
}

void Orchestrator::create(RunKind kind, std::vector<Date> dates) {
  const RunId run = RunId::at(pool_.runs.size());
  node_.record({.kind = Event::run_created,
                .subject = dates.size() == 1 ? dates.front() : Date{},
                .item = run.value});
  pool_.runs.push_back({kind, std::move(dates)});
  states_.push_back(RunState::unfinished);
  enqueue(run, 1);
}

RunId Orchestrator::latest_run_of(Date date) const {
  for (std::size_t index = pool_.runs.size(); index-- > 0;) {
    const std::vector<Date>& dates = pool_.runs[index].dates;
    if (dates.empty() || std::ranges::binary_search(dates, date)) return RunId::at(index);
  }
  return {};
}

void Orchestrator::schedule(std::uint32_t days) {
  const Date date = scenario::days_after(batch_.schedule.first, days);
  const RunId earlier = latest_run_of(date);
  if (earlier && pool_[earlier].kind == RunKind::backfill) {
    node_.record({.kind = Event::run_skipped, .subject = date});
  } else {
    create(RunKind::scheduled, {date});
  }
  if (days + 1 < batch_.schedule.days)
    node_.afresh_at(node_.now() + scenario::one_day, [this, days] { schedule(days + 1); });
}

void Orchestrator::backfill() {
  using scenario::Reprocess;
  const Reprocess reprocess = batch_.backfill.reprocess;
  for (Date date = batch_.backfill.from; date <= batch_.backfill.to; ++date.value) {
    const RunId earlier = latest_run_of(date);
    const bool is_wanted =
        !earlier || (states_[earlier.value] == RunState::failed && reprocess != Reprocess::none) ||
        (states_[earlier.value] == RunState::succeeded && reprocess == Reprocess::completed);
    if (is_wanted) {
      create(RunKind::backfill, {date});
    } else {
      node_.record({.kind = Event::run_skipped, .subject = date});
    }
  }
}

void Orchestrator::enqueue(RunId run, std::uint32_t number) {
  queue_.push_back({run, number});
  dispatch();
}

void Orchestrator::dispatch() {
  for (const sim::Port<Worker> worker : workers_) {
    const bool is_busy = std::ranges::any_of(
        running_, [&](const auto& entry) { return entry.second.worker == worker.node(); });
    if (queue_.empty() || is_busy || node_.link_to(worker.node()) != sim::Link::open) continue;
    const TryId id = TryId::at(pool_.tries.size());
    pool_.tries.push_back(queue_.front());
    queue_.pop_front();
    running_[id].worker = worker.node();
    node_.record({.kind = Event::try_sent, .peer = worker.node(), .item = id.value});
    const sim::Sent sent =
        node_.send(sim::Site::start, {}, worker,
                   [id, self = node_.lasting_port(*this)](Worker& to) { to.start(id, self); });
    // A try that has not begun has no heartbeats.
    if (sent.arrival >= node_.now() + batch_.job.timeout)
      node_.after(batch_.job.timeout, [this, id] { miss(id); });
  }
}

void Orchestrator::watch(sim::NodeId worker, sim::Link state) {
  const auto found =
      std::ranges::find(running_, worker, [](const auto& entry) { return entry.second.worker; });
  if (found == running_.end()) return dispatch();
  const TryId id = found->first;
  sim::Timer& silence = found->second.silence;
  if (state == sim::Link::closed) return give_up(id, Event::try_died);
  if (state == sim::Link::open) return silence.cancel();
  if (!silence.is_set())
    silence = node_.timer(node_.now() + batch_.job.timeout, [this, id] { miss(id); });
}

void Orchestrator::hear(TryId id, bool succeeded) {
  const auto found = running_.find(id);
  if (found == running_.end()) {
    node_.record({.kind = Event::word_ignored, .item = id.value});
    return;
  }
  if (!succeeded) return give_up(id, Event::try_reported_failed);
  node_.record({.kind = Event::try_succeeded, .peer = found->second.worker, .item = id.value});
  states_[pool_[id].run.value] = RunState::succeeded;
  running_.erase(found);
  dispatch();
}

void Orchestrator::give_up(TryId id, Event why) {
  const auto found = running_.find(id);
  if (found == running_.end()) return;
  const sim::NodeId worker = found->second.worker;
  running_.erase(found);
  node_.record({.kind = why, .peer = worker, .item = id.value});
  const TryInfo failed = pool_[id];
  if (failed.number > batch_.job.retries) {
    node_.record({.kind = Event::run_failed, .peer = worker, .item = id.value});
    states_[failed.run.value] = RunState::failed;
  } else {
    node_.after(batch_.job.retry_delay, [this, failed] { enqueue(failed.run, failed.number + 1); });
  }
  dispatch();
}

}  // namespace acklab::batch
