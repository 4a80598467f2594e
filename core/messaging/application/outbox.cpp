#include "core/messaging/application/outbox.hpp"

#include <algorithm>

namespace acklab::messaging {

using scenario::RelayTracking;

class Outbox::Writer final : public Publisher {
 public:
  explicit Writer(Outbox& outbox) : outbox_(outbox) {}

  void publish(MessageId message, Done done) override {
    const Duration length =
        outbox_.world_.messages().extras(message).transaction.value_or(Duration{});
    outbox_.producer_.after(
        length, [this, message, id = outbox_.orders_.next_outbox_id(), done = std::move(done)] {
          outbox_.commit(message, id);
          done(Published::confirmed);
          outbox_.producer_.step(Site::after_commit, message, [] {});
        });
  }

 private:
  Outbox& outbox_;
};

Outbox::Outbox(World& world, Broker& broker, scenario::ProducerId id, Node& producer,
               store::OrderStore& orders)
    : world_(world),
      broker_(broker),
      settings_(world.scenario.producers[id.value]),
      producer_(producer),
      relay_(world.simulation.node(
          world.topology.cast.nodes_of(scenario::Role::relay, id.value).front())),
      orders_(orders),
      place_(world.topology.add(
          {PlaceKind::outbox, "outbox", producer.id(), world.groups_reading(settings_.to)})) {
  world.simulation.host(relay_.id(), *this);
}

std::unique_ptr<Publisher> Outbox::writer() {
  return std::make_unique<Writer>(*this);
}

void Outbox::commit(MessageId message, std::int64_t outbox_id) {
  const scenario::Messages& messages = world_.messages();
  const std::string key = messages.key_text(messages.key(message));
  orders_.commit_order_and_event({message, key, messages.amount(message)}, outbox_id);
  copies_.push_back(world_.new_copy());
  producer_.record({.kind = Event::order_committed, .subject = message});
  producer_.record({.kind = Event::copy_stored,
                    .peer = producer_.id(),
                    .place = place_,
                    .subject = message,
                    .item = copies_.back().value,
                    .value = outbox_id});
  producer_.remind(relay_.lasting_port(*this),
                   sim::next_tick({}, settings_.relay_poll, producer_.now()),
                   [](Outbox& outbox) { outbox.poll(); });
}

void Outbox::boot() {
  memory_ = std::make_unique<Memory>();
  memory_->highest_id_read = saved_last_id_;
  memory_->sender = std::make_unique<Sender>(
      relay_, settings_, broker_.publisher(relay_, outlet_of(settings_)), memory_->unsettled,
      [this](MessageId message, Settlement settlement) { on_settled(message, settlement); });
  poll();
}

void Outbox::poll() {
  std::vector<store::OutboxRow> rows = orders_.unsent_after(memory_->read_position);
  if (rows.empty()) return;
  memory_->read_position = rows.back().position;
  if (settings_.relay_tracks != RelayTracking::log_position) {
    std::ranges::sort(rows, {}, &store::OutboxRow::id);
  }
  for (const store::OutboxRow& row : rows) {
    if (settings_.relay_tracks == RelayTracking::last_id && row.id <= memory_->highest_id_read) {
      // "WHERE id > last" will never find a row that committed after one with a higher id.
      retire(row, Cause::passed_over);
      continue;
    }
    memory_->highest_id_read = row.id;
    memory_->in_flight[row.message] = row;
    relay_.after({}, [this, message = row.message] {
      relay_.record({.kind = Event::message_taken_up, .subject = message});
      memory_->sender->send(message);
    });
  }
}

void Outbox::on_settled(MessageId message, Settlement settlement) {
  const store::OutboxRow row = memory_->in_flight.extract(message).mapped();
  if (settlement == Settlement::given_up) {
    retire(row, Cause::passed_over);
  } else if (settings_.relay_tracks == RelayTracking::log_position) {
    memory_->unsaved.push_back(row);
  } else {
    retire(row, Cause::relayed);
  }
  if (settings_.relay_tracks == RelayTracking::last_id) save_last_id();
  if (!memory_->unsaved.empty() && !memory_->flush.is_set()) {
    memory_->flush = relay_.timer(sim::next_tick({}, settings_.relay_flush, relay_.now()),
                                  [this] { save_log_position(); });
  }
}

void Outbox::save_last_id() {
  saved_last_id_ = memory_->highest_id_read;
  for (const auto& [message, row] : memory_->in_flight) {
    saved_last_id_ = std::min(saved_last_id_, row.id - 1);
  }
}

void Outbox::save_log_position() {
  std::int64_t position = memory_->read_position;
  for (const auto& [message, row] : memory_->in_flight) {
    position = std::min(position, row.position - 1);
  }
  const auto is_covered = [&](const store::OutboxRow& row) { return row.position <= position; };
  for (const store::OutboxRow& row : memory_->unsaved) {
    if (is_covered(row)) retire(row, Cause::relayed);
  }
  std::erase_if(memory_->unsaved, is_covered);
}

void Outbox::retire(const store::OutboxRow& row, Cause cause) {
  orders_.mark_sent(row);
  relay_.record({.kind = Event::copy_removed,
                 .detail = cause,
                 .place = place_,
                 .subject = row.message,
                 .item = copies_[static_cast<std::size_t>(row.position - 1)].value,
                 .value = row.id});
}

}  // namespace acklab::messaging
