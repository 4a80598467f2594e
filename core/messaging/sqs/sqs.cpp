#include "core/messaging/sqs/sqs.hpp"

#include "core/messaging/sqs/consumer.hpp"

namespace acklab::messaging::sqs {
namespace {

// SendMessage, or SendMessageBatch once enough entries have gathered or waited long enough.
class Producer final : public RequestPublisher {
 public:
  Producer(Node& node, const Outlet& outlet, Port<Server> server)
      : RequestPublisher(node, outlet, {server.node()}), server_(server) {}

  void publish(MessageId message, Done done) override {
    const scenario::SqsSettings& settings = outlet().vendor.sqs;
    gathered_.emplace_back(message, std::move(done));
    if (gathered_.size() >= settings.send_batch_size) {
      flush();
    } else if (!flush_.is_set()) {
      flush_ = node().timer(node().now() + settings.send_batch_wait, [this] { flush(); });
    }
  }

 private:
  void flush() {
    flush_.cancel();
    std::vector<SendEntry> entries;
    for (auto& [message, done] : std::exchange(gathered_, {})) {
      entries.push_back({message, await_answer(message, server_.node(), std::move(done))});
    }
    const Cargo cargo = Cargo::of(entries);
    after_sending(node().send(Site::publish, cargo, server_,
                              [to = &outlet().to, entries = std::move(entries),
                               self = node().port<RequestPublisher>(*this)](
                                  Server& server, const sim::Strikes& strikes) mutable {
                                server.on_send(*to, std::move(entries), self, strikes);
                              }),
                  cargo);
  }

  Port<Server> server_;
  std::vector<std::pair<MessageId, Done>> gathered_;
  Timer flush_;
};

class Sqs final : public Broker {
 public:
  Sqs(World& world, Repeater repeater)
      : node_(world.simulation.node(world.topology.cast.nodes_of(scenario::Role::broker).front())),
        server_(world, node_, std::move(repeater)) {
    world.simulation.host(node_.id(), server_);
  }

  std::unique_ptr<Publisher> publisher(Node& node, const Outlet& outlet) override {
    return std::make_unique<Producer>(node, outlet, node_.lasting_port(server_));
  }

  ConsumerClients consumer(Subscription::Setup setup,
                           const std::optional<Outlet>& output) override {
    return {output ? publisher(setup.node, *output) : nullptr,
            std::make_unique<Consumer>(std::move(setup), node_.lasting_port(server_))};
  }

  void redrive(GroupId group, Duration every) override {
    node_.remind(node_.lasting_port(server_), node_.now(),
                 [group, every](Server& server) { server.redrive(group, every); });
  }

 private:
  Node& node_;
  Server server_;
};

}  // namespace

std::unique_ptr<Broker> make(World& world, Repeater repeater) {
  return std::make_unique<Sqs>(world, std::move(repeater));
}

}  // namespace acklab::messaging::sqs
