#pragma once

#include <map>
#include <vector>

#include "core/messaging/sqs/server.hpp"

namespace acklab::messaging::sqs {

// A receive loop: it long-polls whenever a worker is free and the last batch is used up.
class Consumer final : public Subscription {
 public:
  Consumer(Setup setup, Port<Server> server);

  std::optional<Delivery> poll() override;
  void ack(std::span<const Delivery> deliveries, Answer accepted) override;
  void retry(const Delivery& delivery, Duration wait, Done done) override;
  void dead_letter(const Delivery& delivery, Answer needs_ack) override;
  void wind_down() override;
  bool expects_more() const override { return static_cast<bool>(receiving_); }

  void on_received(CallId call, const std::vector<Delivery>& deliveries);
  void on_receive_failed(CallId call, MessageId first_lost);
  void on_deleted(CallId call, const std::vector<std::pair<MessageId, Problem>>& failures);
  void on_handle_refused(const Delivery& handle, Problem problem);

 private:
  struct Deleting {
    Answer accepted;
    Timer patience;
  };

  Caller caller() { return {group(), {calls_++}, node().port(*this)}; }
  void start_receive();
  void change_visibility(std::vector<Delivery> handles, Duration timeout);
  void await_renewal();
  void let_go(const Delivery& delivery);

  const scenario::SqsSettings& attributes_;
  Port<Server> server_;
  std::uint32_t calls_ = 0;
  CallId receiving_;
  std::map<CallId, Deleting> deleting_;
  std::vector<Delivery> held_;  // whose visibility is being extended
  Timer renewal_;
};

}  // namespace acklab::messaging::sqs
