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
  const std::string two_in_sync = "kafka.acks=all kafka.min.insync.replicas=2 ";
  const std::string unclean = "kafka.unclean.leader.election.enable=true ";
  const std::string outbox = "producer.pattern=outbox ";
  return {
      {"double-charge", "gateway.idempotency_key=message-id"},
      {"double-charge", "gateway.idempotency_key=per-attempt", "No order is charged twice",
       "Message 1 is applied more than once. Case: Two orders."},
      {"double-charge", "gateway.retries=0 consumer.ack=before", "No order is charged twice",
       "Delay the publish"},
      {"double-charge", "gateway.idempotency_key=message-id consumer.ack=before",
       "Every order is charged", "Crash the consumer"},
      {"double-charge", "gateway.idempotency_key=key", "Every run finishes",
       "The run is stuck; message 2 is left waiting."},

      {"lose-nothing", safe_rabbit + "rabbitmq.delivery_mode=2 producer.resends=forever"},
      {"lose-nothing", "consumer.ack=after", "Every order", "are lost. Case: Ten orders"},
      {"lose-nothing", safe_rabbit + "producer.resends=forever", "Every order", "Crash the broker"},
      {"lose-nothing", safe_rabbit + "rabbitmq.delivery_mode=2 producer.resends=1", "Every order",
       "is lost. Case: Ten orders"},

      {"poison-message", "consumer.max_attempts=7 consumer.backoff=1s"},
      {"poison-message", "consumer.max_attempts=3 consumer.backoff=20s"},
      {"poison-message", "consumer.on_error=skip", "No order is lost", "Message 2 is lost"},
      {"poison-message", "consumer.max_attempts=3", "Order 2 ends",
       "Messages 3, 4, 5, 6 are dead-lettered"},
      {"poison-message", "consumer.max_attempts=6 consumer.backoff=1s", "Order 2 ends",
       "Message 6 is dead-lettered. Case: A 40 s outage, long after"},
      {"poison-message", "consumer.max_attempts=20 consumer.backoff=1s", "No good order waits",
       "and should be at most 2 min"},

      {"one-order-one-event", outbox + "consumer.handler=dedup"},
      {"one-order-one-event", outbox + "consumer.handler=dedup producer.relay_tracks=log-position"},
      {"one-order-one-event", outbox, "No order is charged twice", "more than once"},
      {"one-order-one-event", "producer.pattern=publish-then-db consumer.handler=dedup",
       "Nothing is charged", "Message 1 is applied, but never committed by the producer"},
      {"one-order-one-event", outbox + "consumer.handler=dedup producer.relay_tracks=last-id",
       "Every order", "A slow transaction"},

      {"survive-failover", two_in_sync},
      {"survive-failover", "kafka.acks=all", "Every run finishes", "the leader is left alone"},
      {"survive-failover", "kafka.acks=all " + unclean, "Every order", "the leader is left alone"},
      {"survive-failover", two_in_sync + unclean, "Every order", "is back first"},
      {"survive-failover", "kafka.min.insync.replicas=2", "Every order", "The leader is cut off"},
      {"survive-failover", "kafka.acks=all kafka.min.insync.replicas=3", "Every run finishes",
       "stuck"},

      {"keep-order", keyed + "kafka.num.partitions=3"},
      {"keep-order", keyed + "kafka.num.partitions=9"},
      {"keep-order", keyed + "kafka.num.partitions=1", "At the rush",
       "The longest wait is 13 s, and should be at most 2 s."},
      {"keep-order", keyed, "At the rush", "at most 2 s"},
      {"keep-order", "producer.keyed=true kafka.num.partitions=3", "Each customer's",
       "Drop the publish"},
      {"keep-order", keyed + "consumer.workers=4", "Each customer's", "out of order"},

      {"bounded-dedup", "consumer.handler=dedup consumer.dedup_ttl=20m"},
      {"bounded-dedup", "consumer.handler=dedup", "The dedup table",
       "The peak number of dedup rows is 180, and should be at most 40."},
      {"bounded-dedup", "consumer.handler=dedup consumer.dedup_ttl=6m",
       "No payment is recorded twice", "An outage of 10 minutes"},
      {"bounded-dedup", "consumer.handler=mark-first consumer.dedup_ttl=20m", "Every payment",
       "before the effect"},

      {"rerun-safely", "job.write=replace-partition job.atomic=true job.look_back=1"},
      {"rerun-safely", "job.write=upsert job.look_back=1"},
      {"rerun-safely", "job.primary_key=true", "No order is left out",
       "The revenue of 1 date is too low"},
      {"rerun-safely", "job.primary_key=true job.look_back=1", "No order is left out",
       "1 run fails for good"},
      {"rerun-safely", "job.write=replace-table job.atomic=true", "A quiet week rewrites",
       "rows rewritten is 91"},
      {"rerun-safely", "job.write=replace-partition job.look_back=1", "No revenue is counted twice",
       "Freeze the job after it deletes"},

      {"compact-safely", logged + "writer.idempotent=true cleanup.orphans_after=6h"},
      {"compact-safely", logged + "writer.idempotent=true", "No row is lost", "writer is frozen"},
      {"compact-safely", logged + "writer.idempotent=true cleanup.orphans_after=10m",
       "No row is lost", "writer is frozen"},
      {"compact-safely", logged + "cleanup.orphans_after=6h", "No row is there twice",
       "Crash the writer"},
      {"compact-safely", logged + "writer.idempotent=true cleanup.orphans_after=3d", "No orphan",
       "orphan files is 1"},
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
      {"write-the-dedup", "", "", "",
       handler_of("db.exec('INSERT INTO payments SELECT ?1, ?2, ?3 WHERE NOT EXISTS (SELECT 1 FROM "
                  "payments WHERE message_id = ?1)', msg.id, msg.key, msg.amount)")},
      {"write-the-dedup", "", "Every payment is recorded", "Ten payments",
       handler_of("if msg.id > 2 then return end\n" + in_transaction(dedup))},
      {"write-the-dedup", "", "No payment is recorded twice", "more than once",
       handler_of(skip_if_marked + pay + mark)},
      {"write-the-dedup", "", "No payment is recorded twice", "Both consumers get a copy",
       handler_of(skip_if_marked + in_transaction(mark + pay))},
      {"write-the-dedup", "", "No payment is recorded twice", "more than once",
       handler_of("if seen[msg.id] then return end\n" + pay + "seen[msg.id] = true",
                  "seen = {}\n")},

      {"gateway-forgets", "", "", "", handler_of(skip_if_marked + charge + mark)},
      {"gateway-forgets", "", "No order is charged twice", "after two hours", handler_of(charge)},
      {"gateway-forgets", "", "No order is charged twice", "after two hours",
       handler_of("if seen[msg.id] then return end\n" + charge + "seen[msg.id] = true",
                  "seen = {}\n")},
      {"gateway-forgets", "", "No order is charged twice", "after two hours",
       handler_of(skip_if_marked + "if " + charge + " then " + mark + " end")},
      {"gateway-forgets", "", "Every run finishes", "cannot be reached",
       handler_of(skip_if_marked + "pcall(function() " + charge + " end)\n" + mark)},
      {"gateway-forgets", "", "Every run finishes", "cannot be reached",
       handler_of(skip_if_marked + mark + charge)},
      {"gateway-forgets", "", "Every order is charged", "is lost",
       handler_of("if now() > 3600e6 then return end\n" + charge)},
      {"gateway-forgets", "", "No order is charged twice", "Two orders",
       handler_of(skip_if_marked + "gateway.charge(msg, uuid())\n" + mark)},

      {"one-row-per-key", "", "", "", handler_of(high_water("key = ?"))},
      {"one-row-per-key", "", "Every payment is recorded", "lost",
       handler_of(high_water("? IS NOT NULL"))},
      {"one-row-per-key", "", "No payment is recorded twice", "An old payment comes again",
       handler_of(in_transaction(dedup + "db.exec('DELETE FROM processed_messages WHERE key = ? "
                                         "AND message_id < ?', msg.key, msg.id)\n"))},
      {"one-row-per-key", "", "No payment is recorded twice", "more than once",
       handler_of(in_transaction(
           dedup +
           "db.exec('DELETE FROM processed_messages WHERE message_id < ? - 5', msg.id)\n"))},
  };
}

}  // namespace acklab::testing
