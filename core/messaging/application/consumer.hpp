#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/messaging/application/worker_pool.hpp"

namespace acklab::messaging {

// One instance of a consuming application, through its crashes, stops and starts.
class Consumer final : public sim::Process {
 public:
  Consumer(World& world, Broker& broker, GroupId group, NodeId node, Business& business,
           std::optional<Port<Gateway>> gateway);

  void boot() override;
  void lose_memory() override;

  void stop(Duration grace);
  void start(const scenario::ConsumerSettings& settings);

  Node& node() const { return node_; }
  void on_extra_copy(const Delivery& delivery) { memory_->take_extra_copy(delivery); }

 private:
  void exit(Cause cause);

  World& world_;
  Broker& broker_;
  GroupId group_;
  Node& node_;
  Business& business_;
  std::optional<Port<Gateway>> gateway_;
  const scenario::ConsumerSettings* settings_;

  // The supervisor's state, which is outside the process.
  bool is_stopping_ = false;
  const scenario::ConsumerSettings* start_after_stop_ = nullptr;
  Timer exit_;
  Cause exit_cause_ = Cause::crashed;

  std::unique_ptr<WorkerPool> memory_;
};

// The instances that compete for one source's messages, and the database that they share.
class ConsumerGroup {
 public:
  ConsumerGroup(World& world, Broker& broker, GroupId id, std::optional<Port<Gateway>> gateway);

  Consumer& instance(std::size_t index) { return *instances_[index]; }
  Consumer& instance_on(NodeId node);
  void hand_extra_copy(Node& from, const Delivery& delivery);
  store::Money total() { return business_.total(); }
  store::Connection& database() { return business_.database(); }

 private:
  Business business_;
  std::vector<std::unique_ptr<Consumer>> instances_;
};

}  // namespace acklab::messaging
