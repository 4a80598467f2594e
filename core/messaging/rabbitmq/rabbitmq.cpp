#include "core/messaging/rabbitmq/rabbitmq.hpp"

#include <algorithm>

#include "core/messaging/rabbitmq/consumer.hpp"
#include "core/messaging/rabbitmq/server.hpp"

namespace acklab::messaging::rabbitmq {
namespace {

Envelope envelope_for(const scenario::Messages& messages, const Outlet& outlet, MessageId message) {
  const scenario::RabbitSettings& settings = outlet.vendor.rabbitmq;
  Envelope envelope{message, {}, settings.routing_key, settings.persistent};
  if (outlet.is_origin) {
    const scenario::MessageOverride& extras = messages.extras(message);
    if (extras.routing_key) envelope.routing_key = *extras.routing_key;
    envelope.is_persistent = extras.persistent.value_or(settings.persistent);
    envelope.expiration = extras.ttl;
  }
  return envelope;
}

class Producer final : public RequestPublisher {
 public:
  Producer(const scenario::Messages& messages, Node& node, const Outlet& outlet,
           Port<Server> server, RefusedPublishes& refused)
      : RequestPublisher(node, outlet, {server.node()}),
        messages_(messages),
        server_(server),
        refused_(refused) {}

  void when_worth_resending(MessageId message, const std::function<void()>& resend) override {
    const Route route{outlet().to, envelope_for(messages_, outlet(), message).routing_key,
                      outlet().vendor.rabbitmq.mandatory};
    if (!outlet().resends_at_once || !refused_.is_full(route)) {
      RequestPublisher::when_worth_resending(message, resend);
      return;
    }
    refused_.add(route, [&own = node(), self = node().port(*this), resend = resend](Instant when) {
      own.remind(self, when, [resend](Producer& /*producer*/) { resend(); });
    });
  }

  void publish(MessageId message, Done done) override {
    const scenario::RabbitSettings& settings = outlet().vendor.rabbitmq;
    Publication publication{outlet().to,
                            envelope_for(messages_, outlet(), message),
                            settings.mandatory,
                            {},
                            node().port<RequestPublisher>(*this)};
    std::function<void()> once_sent;
    if (settings.confirms) {
      publication.ticket = await_answer(message, server_.node(), std::move(done));
    } else {
      once_sent = [done = std::move(done)] { done(Published::unchecked); };
    }
    after_sending(node().send(Site::publish, message, server_,
                              [publication](Server& server, const sim::Strikes& strikes) {
                                server.on_publish(publication,
                                                  strikes.find(sim::Verb::fail) != nullptr);
                              }),
                  message, std::move(once_sent));
  }

 private:
  const scenario::Messages& messages_;
  Port<Server> server_;
  RefusedPublishes& refused_;
};

class RabbitMq final : public Broker {
 public:
  RabbitMq(World& world, Repeater repeater)
      : world_(world),
        node_(world.simulation.node(world.topology.cast.nodes_of(scenario::Role::broker).front())),
        server_(world, node_, std::move(repeater)),
        refused_(world, [this](const Route& route) { return server_.room_for(route); }) {
    server_.watch_room([this] { refused_.review(); });
    world.simulation.host(node_.id(), server_);
  }

  std::unique_ptr<Publisher> publisher(Node& node, const Outlet& outlet) override {
    return std::make_unique<Producer>(world_.messages(), node, outlet, port(), refused_);
  }

  ConsumerClients consumer(Subscription::Setup setup,
                           const std::optional<Outlet>& output) override {
    return {output ? publisher(setup.node, *output) : nullptr,
            std::make_unique<Consumer>(std::move(setup), port())};
  }

  // One that no queue takes was meant for them all, and is lost to each.
  bool is_meant_for(GroupId group, const Outlet& outlet, MessageId message) const override {
    const std::vector<GroupId> bound =
        server_.route(outlet.to, envelope_for(world_.messages(), outlet, message).routing_key);
    return bound.empty() || std::ranges::count(bound, group) > 0;
  }

  void redrive(GroupId group, Duration every) override {
    node_.remind(port(), node_.now(),
                 [group, every](Server& server) { server.redrive(group, every); });
  }

 private:
  Port<Server> port() { return node_.lasting_port(server_); }

  World& world_;
  Node& node_;
  Server server_;
  RefusedPublishes refused_;
};

}  // namespace

std::unique_ptr<Broker> make(World& world, Repeater repeater) {
  return std::make_unique<RabbitMq>(world, std::move(repeater));
}

}  // namespace acklab::messaging::rabbitmq
