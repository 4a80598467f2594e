#pragma once

#include <map>
#include <memory>
#include <vector>

#include "core/messaging/application/sender.hpp"
#include "core/messaging/broker.hpp"
#include "core/store/order_store.hpp"

namespace acklab::messaging {

// The outbox table of a producer's database, and the relay process that publishes its rows.
class Outbox final : public sim::Process {
 public:
  Outbox(World& world, Broker& broker, scenario::ProducerId id, Node& producer,
         store::OrderStore& orders);

  // To the producer, the outbox is a broker that confirms when the transaction commits.
  std::unique_ptr<Publisher> writer();

  void boot() override;
  void lose_memory() override { memory_.reset(); }

 private:
  class Writer;
  struct Memory {
    Unsettled unsettled;
    std::unique_ptr<Sender> sender;
    std::map<MessageId, store::OutboxRow> in_flight;
    std::vector<store::OutboxRow> unsaved;  // published, but past the saved log position
    std::int64_t read_position = 0;
    std::int64_t highest_id_read = 0;
    Timer flush;
  };

  void commit(MessageId message, std::int64_t outbox_id);
  void poll();
  void on_settled(MessageId message, Settlement settlement);
  void save_last_id();
  void save_log_position();
  void retire(const store::OutboxRow& row, Cause cause);

  World& world_;
  Broker& broker_;
  const scenario::ProducerSettings& settings_;
  Node& producer_;
  Node& relay_;
  store::OrderStore& orders_;
  PlaceId place_;
  std::vector<CopyId> copies_;  // by log position, from 1
  std::int64_t saved_last_id_ = 0;
  std::unique_ptr<Memory> memory_;
};

}  // namespace acklab::messaging
