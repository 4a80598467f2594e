#include "core/analysis/checker.hpp"

#include <catch2/catch_test_macros.hpp>

#include "core/messaging/model.hpp"
#include "tests/core/analysis/random_scenario.hpp"

// The checkers are fed traces that no model made, so that each is shown to fire by itself.
namespace acklab::analysis {
namespace {

using messaging::Cause;
using messaging::Event;
using messaging::PlaceKind;
using scenario::Promise;
using scenario::Role;
using Promises = std::vector<Promise>;

class Forged {
 public:
  explicit Forged(const std::string& settings = "broker = 'rabbitmq'")
      : scenario_(testing::load_text(
            "promise = ['no-loss', 'no-duplicates', 'order', 'progress', 'right-state']\n"
            "workload.messages = 2\nrabbitmq.x-dead-letter-exchange = 'dlx'\n" +
            settings)),
        model_(scenario_),
        checker_(scenario_, model_.topology()) {}

  void write(Event kind, Role role, std::uint32_t message, sim::Code detail = {},
             std::optional<PlaceKind> place = {}, std::int64_t value = 0) {
    const messaging::Topology& topology = model_.topology();
    const auto found = std::ranges::find(topology.places, place, &messaging::Place::kind);
    checker_.observe(
        sim::RecordId{written_++},
        {.kind = kind,
         .detail = detail,
         .node = topology.cast.nodes_of(role).front(),
         .peer = topology.cast.nodes_of(Role::consumer).front(),
         .place = place
                      ? sim::PlaceId::at(static_cast<std::size_t>(found - topology.places.begin()))
                      : sim::PlaceId{},
         .subject = {message},
         .item = message,
         .value = value,
         .time = {sim::seconds(1)}});
  }
  void publish(std::uint32_t message, PlaceKind place = PlaceKind::queue) {
    write(Event::copy_stored, Role::broker, message, {}, place, message - 1);
    write(Event::publish_settled, Role::producer, message, messaging::Settlement::confirmed);
  }
  void handle(std::uint32_t message, bool has_effect = true) {
    write(Event::received, Role::consumer, message);
    write(Event::handler_started, Role::consumer, message);
    if (has_effect) write(Event::effect, Role::consumer, message, {}, PlaceKind::table, 100);
    write(Event::handler_ended, Role::consumer, message);
  }
  void remove(std::uint32_t message) {
    write(Event::copy_removed, Role::broker, message, Cause::acked, PlaceKind::queue);
  }
  void complete(std::uint32_t message) {
    publish(message);
    handle(message);
    remove(message);
  }

  GroupReport judge() {
    const Report report = checker_.finish({});
    status = report.status;
    return report.last_group();
  }

  Status status{};

 private:
  scenario::Scenario scenario_;
  messaging::Model model_;
  Checker checker_;
  std::uint32_t written_ = 0;
};

TEST_CASE("A clean trace fires no checker") {
  Forged trace;
  trace.complete(1);
  trace.complete(2);
  const GroupReport report = trace.judge();
  CHECK(trace.status == Status::drained);
  CHECK(report.anomalies.empty());
  CHECK(report.broken.empty());
  CHECK(report.total == report.expected_total);
  CHECK(report.latency_max == sim::seconds(1));
}

TEST_CASE("Stored twice, redelivered and applied twice are three counts") {
  Forged trace;
  trace.complete(1);
  trace.complete(2);
  const auto counts = [&] {
    const GroupReport report = trace.judge();
    return std::vector{report.stored_twice, report.redeliveries, report.duplicates};
  };
  SECTION("a second copy") {
    trace.publish(2);
    CHECK(counts() == std::vector<std::uint64_t>{1, 0, 0});
  }
  SECTION("a second handling") {
    trace.handle(2, false);
    CHECK(counts() == std::vector<std::uint64_t>{0, 1, 0});
  }
  SECTION("a second effect") {
    trace.write(Event::effect, Role::consumer, 2, {}, PlaceKind::table, 100);
    CHECK(counts() == std::vector<std::uint64_t>{0, 0, 1});
  }
}

TEST_CASE("A duplicate and a loss do not hide each other") {
  Forged trace;
  trace.publish(1);
  trace.remove(1);
  trace.complete(2);
  trace.handle(2);
  const GroupReport report = trace.judge();
  CHECK(report.total == report.expected_total);
  CHECK(report.overcharged == 100);
  CHECK(report.undercharged == 100);
  CHECK(report.lost_after_ack == MessageIds{{1}});
  CHECK(report.gaps == 1);
  CHECK(report.broken == Promises{Promise::no_loss, Promise::no_duplicates, Promise::progress,
                                  Promise::right_state});
}

TEST_CASE("Order is judged within a key") {
  const auto broken_with = [](const std::string& settings) {
    Forged trace("broker = 'rabbitmq'\n" + settings);
    trace.complete(2);
    trace.complete(1);
    return trace.judge().broken;
  };
  CHECK(broken_with("") == Promises{Promise::order});
  CHECK(broken_with("workload.keys = 2").empty());
  CHECK(broken_with("consumer.handler = 'overwrite'") ==
        Promises{Promise::order, Promise::right_state});
}

TEST_CASE("A message with no effect is pending, dead-lettered or lost, by where its copies are") {
  Forged trace;
  trace.complete(1);
  SECTION("still queued") {
    trace.publish(2);
    CHECK(trace.judge().pending == MessageIds{{2}});
    CHECK(trace.status == Status::stuck);
  }
  SECTION("parked") {
    trace.publish(2);
    trace.remove(2);
    trace.write(Event::copy_moved_in, Role::broker, 2, {}, PlaceKind::dead_letters);
    const GroupReport report = trace.judge();
    CHECK(report.dead_lettered == MessageIds{{2}});
    CHECK(report.broken == Promises{Promise::progress, Promise::right_state});
  }
  SECTION("given up by the producer") {
    trace.write(Event::publish_settled, Role::producer, 2, messaging::Settlement::given_up);
    const GroupReport report = trace.judge();
    CHECK(report.lost == MessageIds{{2}});
    CHECK(report.lost_after_ack.empty());
  }
}

TEST_CASE("A record that is still in the log is lost once the group has committed past it") {
  Forged trace("broker = 'kafka'");
  trace.publish(1, PlaceKind::log);
  trace.publish(2, PlaceKind::log);
  trace.write(Event::group_moved, Role::controller, sim::Subject::none, messaging::Move::committed,
              PlaceKind::log, 1);
  const GroupReport report = trace.judge();
  CHECK(report.lost == MessageIds{{1}});
  CHECK(report.pending == MessageIds{{2}});
  CHECK(report.peak_lag == 2);
}

TEST_CASE("An effect whose order was never committed is a phantom") {
  Forged trace("broker = 'rabbitmq'\nproducer.pattern = 'publish-then-db'");
  trace.write(Event::order_committed, Role::producer, 1);
  trace.complete(1);
  trace.complete(2);
  CHECK(trace.judge().phantoms == MessageIds{{2}});
}

}  // namespace
}  // namespace acklab::analysis
