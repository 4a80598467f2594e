#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/scenario/editing/toml_text.hpp"
#include "core/scenario/spelling.hpp"

// Right and wrong answers to the bundled challenges. The program itself holds none.
namespace acklab::testing {

struct KnownAnswer {
  std::string challenge;
  std::string settings;  // "key=value key=value"
  std::string unmet;     // how the first unmet requirement begins; empty if it passes
  std::string reason;    // a part of the reason
  std::optional<std::string> script;

  std::string file(std::string_view student) const {
    std::string text = "format = 1\nchallenge = \"" + challenge +
                       "\"\nstudent = " + scenario::toml_string(student) + "\n";
    if (script) text += "script = " + scenario::toml_string(*script) + "\n";
    text += "[settings]\n";
    for (const std::string& pair : scenario::split(settings, ' ')) {
      const std::size_t equals = pair.find('=');
      text += '"' + pair.substr(0, equals) + "\" = \"" + pair.substr(equals + 1) + "\"\n";
    }
    return text;
  }
};

inline std::string handler_of(std::string_view body, std::string_view before = {}) {
  return std::string(before) + "function handle(msg)\n" + std::string(body) + "\nend\n";
}

inline std::vector<KnownAnswer> known_setting_answers() {
  const std::string safe_rabbit = "consumer.ack=after rabbitmq.confirms=true ";
  const std::string keyed = "producer.keyed=true kafka.enable.idempotence=true ";
  const std::string logged = "compaction.commit=table-log compaction.removes=what-it-read ";
  const std::string outbox = "producer.pattern=outbox ";
  return {
      {"double-charge", "gateway.idempotency_key=message-id"},
      {"double-charge", "gateway.idempotency_key=per-attempt", "No order is charged twice",
       "1 duplicate"},
      {"double-charge", "gateway.retries=0 consumer.ack=before", "No order is charged twice",
       "Delay the publish"},
      {"double-charge", "gateway.idempotency_key=message-id consumer.ack=before",
       "Every order is charged", "Crash the consumer"},
      {"double-charge", "gateway.idempotency_key=key", "Every run finishes", "stuck"},

      {"lose-nothing", safe_rabbit + "rabbitmq.delivery_mode=2 producer.resends=forever"},
      {"lose-nothing", "consumer.ack=after", "Every order", "Drop the publish"},
      {"lose-nothing", safe_rabbit + "producer.resends=forever", "Every order", "Crash the broker"},
      {"lose-nothing", safe_rabbit + "rabbitmq.delivery_mode=2 producer.resends=1", "Every order",
       "with seed"},

      {"poison-message", "consumer.max_attempts=7 consumer.backoff=1s"},
      {"poison-message", "consumer.on_error=skip", "No order is lost", "1 lost"},
      {"poison-message", "consumer.max_attempts=3", "Order 2 ends",
       "outage: dead_lettered is [2, 3"},
      {"poison-message", "consumer.max_attempts=20 consumer.backoff=1s", "No good order waits",
       "at most 120000"},

      {"one-order-one-event", outbox + "consumer.handler=dedup"},
      {"one-order-one-event", outbox, "No order is charged twice", "1 duplicate"},
      {"one-order-one-event", "producer.pattern=publish-then-db consumer.handler=dedup",
       "Every order", "1 lost"},
      {"one-order-one-event", outbox + "consumer.handler=dedup producer.relay_tracks=last-id",
       "Every order", "A slow transaction"},

      {"survive-failover", "kafka.acks=all kafka.min.insync.replicas=2"},
      {"survive-failover", "kafka.acks=all", "Every order", "The leader is alone"},
      {"survive-failover", "kafka.min.insync.replicas=2", "Every order", "The leader is cut off"},
      {"survive-failover", "kafka.acks=all kafka.min.insync.replicas=3", "Every run finishes",
       "stuck"},

      {"keep-order", keyed + "kafka.num.partitions=3"},
      {"keep-order", keyed + "kafka.num.partitions=1", "At the rush", "at most 1000"},
      {"keep-order", "producer.keyed=true kafka.num.partitions=3", "Each customer's",
       "Drop the publish"},
      {"keep-order", keyed + "consumer.workers=4", "Each customer's", "order break"},

      {"bounded-dedup", "consumer.handler=dedup consumer.dedup_ttl=20m"},
      {"bounded-dedup", "consumer.handler=dedup", "The dedup table", "peak_dedup_rows is 180"},
      {"bounded-dedup", "consumer.handler=dedup consumer.dedup_ttl=6m",
       "No payment is recorded twice", "An outage of 10 minutes"},
      {"bounded-dedup", "consumer.handler=mark-first consumer.dedup_ttl=20m", "Every payment",
       "before the effect"},

      {"rerun-safely", "job.write=replace-partition job.atomic=true job.look_back=1"},
      {"rerun-safely", "job.primary_key=true", "No order is left out", "Two nights"},
      {"rerun-safely", "job.write=replace-table job.atomic=true", "A quiet week rewrites",
       "rows_rewritten"},
      {"rerun-safely", "job.write=replace-partition job.look_back=1", "No revenue is counted twice",
       "Delay the start"},

      {"compact-safely", logged + "writer.idempotent=true cleanup.orphans_after=6h"},
      {"compact-safely", logged + "writer.idempotent=true", "No row is lost", "Freeze the"},
      {"compact-safely", logged + "cleanup.orphans_after=6h", "No row is there twice",
       "Crash the writer"},
      {"compact-safely", logged + "writer.idempotent=true cleanup.orphans_after=3d", "No orphan",
       "orphans is 1"},
  };
}

inline std::vector<KnownAnswer> known_script_answers() {
  const std::string pay =
      "db.exec('INSERT INTO payments VALUES (?, ?, ?)', msg.id, msg.key, msg.amount)\n";
  const std::string mark =
      "db.exec('INSERT OR IGNORE INTO processed_messages (message_id) VALUES (?)', msg.id)\n";
  const std::string skip_if_marked =
      "if db.value('SELECT 1 FROM processed_messages WHERE message_id = ?', msg.id) then return "
      "end\n";
  const std::string dedup = "if " + mark + " == 1 then " + pay + " end\n";
  const auto in_transaction = [](const std::string& body) {
    return "db.begin()\n" + body + "db.commit()";
  };
  const auto high_water = [&](const std::string& whose) {
    return in_transaction(
        "if msg.id > (db.value('SELECT max(message_id) FROM processed_messages WHERE " + whose +
        "', msg.key) or 0) then\ndb.exec('DELETE FROM processed_messages WHERE " + whose +
        "', msg.key)\n" + mark + pay + "end\n");
  };
  const std::string charge = "gateway.charge(msg, 'order-' .. msg.id)\n";
  return {
      {"write-the-dedup", "", "", "", handler_of(in_transaction(dedup))},
      {"write-the-dedup", "", "No payment is recorded twice", "1 duplicate",
       handler_of(skip_if_marked + pay + mark)},
      {"write-the-dedup", "", "No payment is recorded twice", "Both consumers get a copy",
       handler_of(skip_if_marked + in_transaction(mark + pay))},
      {"write-the-dedup", "", "No payment is recorded twice", "1 duplicate",
       handler_of("if seen[msg.id] then return end\n" + pay + "seen[msg.id] = true",
                  "seen = {}\n")},

      {"gateway-forgets", "", "", "", handler_of(skip_if_marked + charge + mark)},
      {"gateway-forgets", "", "No order is charged twice", "after two hours", handler_of(charge)},
      {"gateway-forgets", "", "Every order is charged", "1 lost",
       handler_of(skip_if_marked + mark + charge)},
      {"gateway-forgets", "", "No order is charged twice", "Two orders",
       handler_of(skip_if_marked + "gateway.charge(msg, uuid())\n" + mark)},

      {"one-row-per-key", "", "", "", handler_of(high_water("key = ?"))},
      {"one-row-per-key", "", "Every payment is recorded", "lost",
       handler_of(high_water("? IS NOT NULL"))},
      {"one-row-per-key", "", "No payment is recorded twice", "1 duplicate",
       handler_of(in_transaction(
           dedup +
           "db.exec('DELETE FROM processed_messages WHERE message_id < ? - 5', msg.id)\n"))},
  };
}

}  // namespace acklab::testing
