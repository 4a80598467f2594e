#pragma once

#include <memory>
#include <set>

#include "core/messaging/application/outbox.hpp"
#include "core/messaging/application/sender.hpp"
#include "core/messaging/broker.hpp"

namespace acklab::messaging {

// The application that takes orders and announces them, over any broker.
class Producer final : public sim::Process {
 public:
  Producer(World& world, Broker& broker, scenario::ProducerId id);

  void boot() override;
  void lose_memory() override;

  store::Connection* database() const {
    return disk_.orders ? disk_.orders->connection() : nullptr;
  }

 private:
  struct Disk {
    MessageId last_due;
    std::set<MessageId> overdue;
    Unsettled unsettled;
    std::unique_ptr<store::OrderStore> orders;
  };

  MessageId next_own_after(MessageId message) const;
  void await_next();
  void take_up(MessageId message);
  void commit_then(MessageId message, std::function<void()> next);
  bool is_dual_write() const;

  World& world_;
  Broker& broker_;
  scenario::ProducerId id_;
  const scenario::ProducerSettings& settings_;
  Node& node_;
  Disk disk_;
  std::unique_ptr<Outbox> outbox_;
  std::unique_ptr<Sender> memory_;
};

}  // namespace acklab::messaging
