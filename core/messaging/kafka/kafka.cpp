#include "core/messaging/kafka/kafka.hpp"

#include "core/messaging/kafka/consumer.hpp"
#include "core/messaging/kafka/dead_letter_topic.hpp"
#include "core/messaging/kafka/server.hpp"
#include "core/messaging/kafka/transactional_producer.hpp"

namespace acklab::messaging::kafka {
namespace {

// It is also the process of the controller's node, which never crashes and so never forgets.
class Kafka final : public Broker, public sim::Process {
 public:
  Kafka(World& world, Repeater repeater)
      : cluster_(lay_out_cluster(world)),
        repeater_(std::move(repeater)),
        node_(world.simulation.node(
            world.topology.cast.nodes_of(scenario::Role::controller).front())),
        controller_(cluster_, node_, [this] { transactions_.send_markers(); }),
        transactions_(cluster_, node_, controller_, groups_) {
    world.simulation.host(node_.id(), *this);
    cluster_.controller = node_.lasting_port(controller_);
    cluster_.transactions = node_.lasting_port(transactions_);
    for (const NodeId id : world.topology.cast.nodes_of(scenario::Role::broker)) {
      Node& node = world.simulation.node(id);
      Server& server =
          servers_.emplace_back(cluster_, node, BrokerId::at(servers_.size()), repeater_);
      cluster_.brokers.push_back(node.lasting_port(server));
      world.simulation.host(id, server);
    }
    for (std::size_t index = 0; index < world.scenario.consumers.size(); ++index) {
      add_group(GroupId::at(index));
    }
  }

  void boot() override {}
  void lose_memory() override {}

  std::unique_ptr<Publisher> publisher(Node& node, const Outlet& outlet) override {
    if (is_transactional(outlet))
      return std::make_unique<TransactionalProducer>(cluster_, node, outlet);
    return std::make_unique<Producer>(cluster_, node, outlet);
  }

  ConsumerClients consumer(Subscription::Setup setup,
                           const std::optional<Outlet>& output) override {
    ConsumerClients clients;
    if (output) clients.output = publisher(setup.node, *output);
    clients.input = std::make_unique<Consumer>(
        cluster_, std::move(setup), dynamic_cast<TransactionalProducer*>(clients.output.get()));
    return clients;
  }

  void redrive(GroupId group, Duration every) override {
    if (const auto& topic = dead_letter_topics_[group.value]) topic->redrive(every);
  }

  void add_partitions(const scenario::AddPartitions& action) override {
    const TopicId topic = cluster_.topic_named(action.topic);
    if (topic) controller_.add_partitions(topic, action.count);
  }

 private:
  static bool is_transactional(const Outlet& outlet) {
    return !outlet.vendor.kafka.producer.transactional_id.empty();
  }

  void add_group(GroupId group) {
    cluster_.groups.push_back(node_.lasting_port(groups_.emplace_back(cluster_, node_, group)));
    auto& topic = dead_letter_topics_.emplace_back();
    auto& port = cluster_.dead_letter_topics.emplace_back();
    if (gives_up_on_messages(cluster_.world.scenario, group)) {
      topic = std::make_unique<DeadLetterTopic>(cluster_, node_, group);
      port = node_.lasting_port(*topic);
    }
  }

  Cluster cluster_;
  Repeater repeater_;
  Node& node_;
  Controller controller_;
  std::deque<GroupCoordinator> groups_;
  TransactionCoordinator transactions_;
  std::deque<Server> servers_;
  std::vector<std::unique_ptr<DeadLetterTopic>> dead_letter_topics_;
};

}  // namespace

std::unique_ptr<Broker> make(World& world, Repeater repeater) {
  return std::make_unique<Kafka>(world, std::move(repeater));
}

}  // namespace acklab::messaging::kafka
