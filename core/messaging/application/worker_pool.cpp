#include "core/messaging/application/worker_pool.hpp"

#include "core/messaging/backoff.hpp"

namespace acklab::messaging {

using scenario::AckMode;
using scenario::OnError;

std::optional<Outlet> output_of(const scenario::Scenario& scenario,
                                const scenario::ConsumerSettings& settings) {
  if (settings.handler != scenario::HandlerKind::forward) return std::nullopt;
  const scenario::ProducerSettings& producer = scenario.producers.front();
  return Outlet{settings.to, settings.vendor, producer.timeout, producer.keyed, false};
}

WorkerPool::Worker::Worker(WorkerPool& pool, const Workbench& bench)
    : handler(bench, [this, &pool](Outcome outcome) { pool.on_handled(*this, outcome); }) {
  if (!pool.interpreter_) return;
  script = std::make_unique<ScriptHandler>(
      bench, *pool.interpreter_,
      [this, &pool](const Subscription::Answer& accepted) { pool.ack_for_script(*this, accepted); },
      [this, &pool](Outcome outcome) { pool.on_handled(*this, outcome); });
}

WorkerPool::WorkerPool(Workbench bench, GroupId group, Broker& broker,
                       std::optional<Port<Gateway>> gateway)
    : bench_(bench),
      clients_(broker.consumer({bench.node, group, bench.settings, [this] { fill(); }},
                               output_of(bench.world.scenario, bench.settings))),
      gateway_(gateway ? std::make_unique<GatewayClient>(bench.world, bench.node, *gateway)
                       : nullptr),
      ack_mode_(clients_.input->ack_mode()),
      ledger_(ack_mode_) {
  bench_.gateway = gateway_.get();
  bench_.output = clients_.output.get();
  if (bench_.settings.script) interpreter_ = start_script(bench_);
}

// A client may ask for a poll from inside one.
void WorkerPool::fill() {
  needs_refill_ = true;
  if (std::exchange(is_filling_, true)) return;
  while (std::exchange(needs_refill_, false)) take_deliveries();
  is_filling_ = false;
  if (on_drained_ && idle_.size() == workers_.size() && !clients_.input->expects_more()) {
    clients_.input->close(std::exchange(on_drained_, nullptr));
  }
}

void WorkerPool::take_deliveries() {
  while (workers_.size() - idle_.size() < bench_.settings.workers) {
    const bool is_extra_copy = !extra_copies_.empty();
    const std::optional<Delivery> delivery =
        is_extra_copy ? extra_copies_.front() : clients_.input->poll();
    if (!delivery) break;
    if (is_extra_copy) extra_copies_.pop_front();
    if (idle_.empty()) idle_.push_back(&workers_.emplace_back(*this, bench_));
    Worker& worker = *idle_.back();
    idle_.pop_back();
    worker.delivery = *delivery;
    worker.is_extra_copy = is_extra_copy;
    begin(worker);
  }
}

void WorkerPool::take_extra_copy(const Delivery& delivery) {
  note_delivery(bench_.node, Event::received, delivery);
  extra_copies_.push_back(delivery);
  fill();
}

void WorkerPool::begin(Worker& worker) {
  if (!worker.is_extra_copy) ledger_.note_started(worker.delivery);
  if (worker.is_extra_copy || ack_mode_ != AckMode::before) {
    handle(worker);
    return;
  }
  worker.stage = Stage::acking_first;
  clients_.input->ack({&worker.delivery, 1}, [this, &worker](bool accepted) {
    if (accepted) {
      handle(worker);
    } else {
      note_delivery(bench_.node, Event::discarded, worker.delivery, Cause::commit_refused);
      release(worker);
    }
  });
}

void WorkerPool::handle(Worker& worker) {
  worker.stage = Stage::handling;
  ++handling_;
  const sim::RecordId start = note_delivery(bench_.node, Event::handler_started, worker.delivery);
  worker.is_acked_by_script = false;
  if (worker.script) {
    worker.script->start(worker.delivery, start);
  } else {
    worker.handler.start(worker.delivery.message);
  }
}

void WorkerPool::ack_for_script(Worker& worker, const Subscription::Answer& accepted) {
  if (worker.is_extra_copy || ack_mode_ == AckMode::before ||
      std::exchange(worker.is_acked_by_script, true)) {
    accepted(true);
    return;
  }
  ledger_.note_released(worker.delivery);
  clients_.input->ack({&worker.delivery, 1}, [this, &worker, accepted](bool is_accepted) {
    // Not from inside the client library, which may be in the middle of its own work.
    bench_.node.after({}, [this, &worker, accepted, is_accepted] {
      bench_.node.step(Site::after_ack, worker.delivery.message,
                       [accepted, is_accepted] { accepted(is_accepted); });
    });
  });
}

void WorkerPool::on_handled(Worker& worker, Outcome outcome) {
  worker.stage = Stage::settling;
  --handling_;
  const sim::RecordId end =
      note_delivery(bench_.node, Event::handler_ended, worker.delivery, outcome);
  if (worker.script) worker.script->note_end(end);
  if (outcome != Outcome::failed && !worker.is_acked_by_script) {
    finish(worker);
  } else if (worker.is_extra_copy || worker.is_acked_by_script) {
    ack_what_is_due(worker);
  } else {
    on_failure(worker);
  }
}

void WorkerPool::on_failure(Worker& worker) {
  const scenario::ConsumerSettings& settings = bench_.settings;
  const MessageId message = worker.delivery.message;
  const std::uint32_t failures = bench_.business.count_failure(message);
  const bool is_out_of_attempts = settings.max_attempts && failures >= *settings.max_attempts;
  if (settings.on_error == OnError::skip) {
    finish(worker);
  } else if (settings.on_error == OnError::dead_letter || is_out_of_attempts) {
    bench_.business.forget_failures(message);
    clients_.input->dead_letter(worker.delivery, [this, &worker](bool needs_ack) {
      if (needs_ack) {
        finish(worker);
      } else {
        ledger_.note_released(worker.delivery);
        ack_what_is_due(worker);
      }
    });
  } else {
    const Duration wait = backoff_wait(settings.backoff, failures - 1,
                                       bench_.node.luck(sim::Purpose::backoff, message, 0));
    clients_.input->retry(worker.delivery, wait, [this, &worker] {
      if (!clients_.input->is_ack_cumulative()) ledger_.note_released(worker.delivery);
      ack_what_is_due(worker);
    });
  }
}

void WorkerPool::finish(Worker& worker) {
  if (worker.is_extra_copy || ack_mode_ == AckMode::before) {
    bench_.node.step(Site::after_ack, worker.delivery.message,
                     [this, &worker] { ack_what_is_due(worker); });
    return;
  }
  ledger_.note_finished(worker.delivery);
  ack_what_is_due(worker);
}

bool WorkerPool::is_batch_complete() const {
  return handling_ == 0 && clients_.input->is_batch_exhausted();
}

void WorkerPool::ack_what_is_due(Worker& worker) {
  worker.acking.clear();
  ledger_.collect(is_batch_complete(), worker.acking);
  if (worker.acking.empty()) {
    release(worker);
    return;
  }
  clients_.input->ack(worker.acking, [this, &worker](bool /*accepted*/) {
    bench_.node.step(Site::after_ack, Cargo::of(worker.acking),
                     [this, &worker] { release(worker); });
  });
}

void WorkerPool::release(Worker& worker) {
  worker.stage = Stage::idle;
  idle_.push_back(&worker);
  fill();
}

void WorkerPool::drain(std::function<void()> done) {
  on_drained_ = std::move(done);
  clients_.input->wind_down();
  fill();
}

void WorkerPool::abandon(Cause cause) {
  if (interpreter_) bench_.business.for_scripts().disconnect(bench_.node);
  for (const Worker& worker : workers_) {
    if (worker.stage == Stage::handling) {
      note_delivery(bench_.node, Event::handler_ended, worker.delivery, Outcome::interrupted);
    } else if (worker.stage == Stage::acking_first) {
      note_delivery(bench_.node, Event::discarded, worker.delivery, cause);
    }
  }
  for (const Delivery& delivery : extra_copies_) {
    note_delivery(bench_.node, Event::discarded, delivery, cause);
  }
  clients_.input->discard_all(cause);
}

}  // namespace acklab::messaging
