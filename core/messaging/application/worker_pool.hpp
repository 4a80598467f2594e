#pragma once

#include <deque>
#include <memory>
#include <vector>

#include "core/messaging/application/ack_ledger.hpp"
#include "core/messaging/application/handler.hpp"
#include "core/messaging/broker.hpp"
#include "core/messaging/script/script_handler.hpp"

namespace acklab::messaging {

// All that a running consumer instance has in memory: its clients, and the workers that take each
// delivery from the poll through the handler to the ack.
class WorkerPool {
 public:
  WorkerPool(Workbench bench, GroupId group, Broker& broker, std::optional<Port<Gateway>> gateway);

  void fill();
  void take_extra_copy(const Delivery& delivery);
  // Finishes, acks and leaves, and then calls `done`.
  void drain(std::function<void()> done);
  // Records what is lost with this memory.
  void abandon(Cause cause);

 private:
  enum class Stage : std::uint8_t { idle, acking_first, handling, settling };

  struct Worker {
    Worker(WorkerPool& pool, const Workbench& bench);

    Handler handler;
    std::unique_ptr<ScriptHandler> script;  // in its place
    Stage stage = Stage::idle;
    Delivery delivery;
    bool is_extra_copy = false;  // which needs no ack, and cannot be sent back
    bool is_acked_by_script = false;
    std::vector<Delivery> acking;
  };

  void take_deliveries();
  void begin(Worker& worker);
  void handle(Worker& worker);
  void ack_for_script(Worker& worker, const Subscription::Answer& accepted);
  void on_handled(Worker& worker, Outcome outcome);
  void on_failure(Worker& worker);
  void finish(Worker& worker);
  void ack_what_is_due(Worker& worker);
  void release(Worker& worker);
  bool is_batch_complete() const;

  Workbench bench_;
  ConsumerClients clients_;
  std::unique_ptr<GatewayClient> gateway_;
  scenario::AckMode ack_mode_;
  AckLedger ledger_;
  std::unique_ptr<Interpreter> interpreter_;
  std::deque<Worker> workers_;  // made as they are needed
  std::vector<Worker*> idle_;
  std::size_t handling_ = 0;
  Fifo<Delivery> extra_copies_;
  bool is_filling_ = false;
  bool needs_refill_ = false;
  std::function<void()> on_drained_;
};

std::optional<Outlet> output_of(const scenario::Scenario& scenario,
                                const scenario::ConsumerSettings& settings);

}  // namespace acklab::messaging
