#include "core/scenario/settings/presets.hpp"

namespace acklab::scenario {
namespace {

std::vector<PresetValue> with_common_ground(std::vector<PresetValue> values) {
  values.insert(values.end(), {{"kafka.auto.offset.reset", "earliest"},
                               {"rabbitmq.delivery_mode", "2"},
                               {"rabbitmq.prefetch_count", "1"}});
  return values;
}

}  // namespace

std::vector<PresetValue> preset_of(Semantics semantics, BrokerKind broker) {
  switch (semantics) {
    case Semantics::at_most_once:
      return with_common_ground({
          {"promise", "no-duplicates"},
          {"producer.resends", "0"},
          {"consumer.ack", broker == BrokerKind::rabbitmq ? "auto" : "before"},
          {"consumer.handler", "append"},
          {"kafka.retries", "0"},
          {"rabbitmq.confirms", "false"},
      });
    case Semantics::at_least_once:
      return with_common_ground({
          {"promise", "no-loss"},
          {"producer.resends", "forever"},
          {"consumer.ack", "after"},
          {"consumer.handler", "append"},
          {"kafka.enable.idempotence", "false"},
          {"rabbitmq.confirms", "true"},
      });
    case Semantics::exactly_once:
      return with_common_ground({
          {"promise", "no-loss, no-duplicates"},
          {"producer.resends", "forever"},
          {"consumer.ack", "after"},
          {"consumer.handler", "dedup"},
          {"kafka.isolation.level", "read_committed"},
          {"rabbitmq.confirms", "true"},
          {"sqs.FifoQueue", "true"},
      });
    case Semantics::vendor_defaults:
      break;
  }
  return {
      {"promise", "no-loss"},
      {"producer.resends", "0"},
      {"consumer.ack", broker == BrokerKind::kafka ? "auto" : "after"},
      {"consumer.handler", "append"},
  };
}

}  // namespace acklab::scenario
