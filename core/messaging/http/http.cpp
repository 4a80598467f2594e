#include "core/messaging/http/http.hpp"

#include <map>

#include "core/messaging/dead_letters.hpp"
#include "core/messaging/request_publisher.hpp"

namespace acklab::messaging::http {
namespace {

using Ticket = RequestPublisher::Ticket;

struct Request {
  MessageId message;
  Ticket ticket;
  Port<RequestPublisher> caller;
};

class Endpoint;

// A consumer's listening port, which is the same across its restarts.
struct Socket {
  Endpoint* endpoint = nullptr;
};

class Endpoint final : public Subscription {
 public:
  Endpoint(Setup setup, World& world, DeadLetters* dead_letters)
      : Subscription(std::move(setup)), world_(world), dead_letters_(dead_letters) {}

  void on_request(const Request& request, bool fails) {
    if (fails || is_winding_down()) {
      respond(request, Problem::http_500);
      return;
    }
    open_[++requests_] = request;
    receive(batch(), {.message = request.message, .copy = world_.new_copy(), .receipt = requests_});
    wake();
  }

  // Nobody waits for the response.
  void replay(const Letter& letter) {
    receive(batch(), {.message = letter.message, .copy = letter.copy, .receipt = ++requests_});
    wake();
  }

  std::optional<Delivery> poll() override { return take_from_batch(); }

  void ack(std::span<const Delivery> deliveries, Answer accepted) override {
    for (const Delivery& delivery : deliveries) answer(delivery, std::nullopt);
    accepted(true);
  }

  void retry(const Delivery& delivery, Duration wait, Done done) override {
    node().after(wait, [this, delivery, done = std::move(done)] {
      answer(delivery, Problem::http_500);
      done();
    });
  }

  void dead_letter(const Delivery& delivery, Answer needs_ack) override {
    dead_letters_->add({delivery.message, delivery.copy});
    needs_ack(true);
  }

 private:
  void answer(const Delivery& delivery, std::optional<Problem> problem) {
    const auto entry = open_.extract(delivery.receipt);
    if (!entry.empty()) respond(entry.mapped(), problem);
  }

  void respond(const Request& request, std::optional<Problem> problem) {
    node().send(Site::publish_ack, request.message, request.caller,
                [ticket = request.ticket, problem](RequestPublisher& caller) {
                  caller.on_answer(ticket, problem);
                });
  }

  World& world_;
  DeadLetters* dead_letters_;
  std::map<std::int64_t, Request> open_;
  std::int64_t requests_ = 0;
};

class Client final : public RequestPublisher {
 public:
  Client(Node& node, const Outlet& outlet, const std::vector<NodeId>& servers,
         const std::vector<Port<Socket>>& sockets)
      : RequestPublisher(node, outlet, servers), sockets_(sockets) {}

  void publish(MessageId message, Done done) override {
    const Port<Socket> socket = next_socket();
    const Request request{message, await_answer(message, socket.node(), std::move(done)),
                          node().port<RequestPublisher>(*this)};
    after_sending(node().send(Site::publish, message, socket,
                              [request](Socket& open, const sim::Strikes& strikes) {
                                open.endpoint->on_request(
                                    request, strikes.has(sim::Verb::fail, request.message));
                              }),
                  message);
  }

 private:
  // Round robin over the instances that are listening, as a load balancer would.
  Port<Socket> next_socket() {
    for (std::size_t tried = 1; tried < sockets_.size(); ++tried, ++turn_) {
      if (node().link_to(sockets_[turn_ % sockets_.size()].node()) != Link::closed) break;
    }
    return sockets_[turn_++ % sockets_.size()];
  }

  const std::vector<Port<Socket>>& sockets_;
  std::size_t turn_ = 0;
};

class NoBroker final : public Broker {
 public:
  explicit NoBroker(World& world)
      : world_(world),
        servers_(world.topology.cast.nodes_of(scenario::Role::consumer)),
        sockets_(servers_.size()) {
    for (std::size_t index = 0; index < servers_.size(); ++index) {
      ports_.push_back(world.simulation.node(servers_[index]).lasting_port(sockets_[index]));
    }
    if (gives_up_on_messages(world.scenario, GroupId{0})) {
      dead_letters_ =
          std::make_unique<DeadLetters>(world, first_server(), GroupId{0}, "failed_requests");
    }
  }

  std::unique_ptr<Publisher> publisher(Node& node, const Outlet& outlet) override {
    return std::make_unique<Client>(node, outlet, servers_, ports_);
  }

  ConsumerClients consumer(Subscription::Setup setup,
                           const std::optional<Outlet>& /*output*/) override {
    Socket& socket = sockets_[setup.node.id().value - servers_.front().value];
    auto endpoint = std::make_unique<Endpoint>(std::move(setup), world_, dead_letters_.get());
    socket.endpoint = endpoint.get();
    return {nullptr, std::move(endpoint)};
  }

  void redrive(GroupId /*group*/, Duration every) override {
    if (!dead_letters_) return;
    first_server().remind(ports_.front(), world_.simulation.now(), [this, every](Socket& socket) {
      dead_letters_->redrive(every,
                             [&socket](const Letter& letter) { socket.endpoint->replay(letter); });
    });
  }

 private:
  Node& first_server() const { return world_.simulation.node(servers_.front()); }

  World& world_;
  std::vector<NodeId> servers_;
  std::vector<Socket> sockets_;
  std::vector<Port<Socket>> ports_;
  std::unique_ptr<DeadLetters> dead_letters_;  // a table of the application's
};

}  // namespace

std::unique_ptr<Broker> make(World& world) {
  return std::make_unique<NoBroker>(world);
}

}  // namespace acklab::messaging::http
