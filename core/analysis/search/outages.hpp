#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <vector>

#include "core/scenario/scenario.hpp"

// How long the search lets a delay or an outage last.
namespace acklab::analysis {

enum class Outage : std::uint8_t {
  late_publish,  // the request or its answer, here and below
  late_fetch,
  late_delivery,
  late_ack,
  late_call,
  late_replication,
  extra_copy,
  producer_crash,  // or the relay's
  producer_pause,
  broker_crash,
  broker_pause,
  consumer_crash,
  consumer_pause,
  cut,
};

// One second, and just past each of the scenario's timeouts that such an outage could trip.
class OutageLengths {
 public:
  explicit OutageLengths(const scenario::Scenario& scenario);

  // Ascending, and none above search.max_outage.
  const std::vector<sim::Duration>& of(Outage outage) const {
    return lengths_.at(static_cast<std::size_t>(outage));
  }

 private:
  using Outages = std::initializer_list<Outage>;

  void add(sim::Duration timeout, Outages outages);
  void add_expiry(std::optional<sim::Duration> lifetime);
  void add_data_labs();
  void add_cluster(const scenario::KafkaClusterSettings& cluster);
  void add_publisher(const scenario::VendorSettings& vendor, sim::Duration timeout);
  void add_consumer(const scenario::ConsumerSettings& consumer);
  void add_subscription(const scenario::VendorSettings& vendor, bool forwards);
  void add_lease(sim::Duration timeout, bool forwards);
  sim::Duration just_past(sim::Duration timeout) const;

  const scenario::Scenario* scenario_;
  std::array<std::vector<sim::Duration>, static_cast<std::size_t>(Outage::cut) + 1> lengths_;
};

}  // namespace acklab::analysis
