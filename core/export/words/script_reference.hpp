#pragma once

#include <array>
#include <utility>

namespace acklab::exports {

// Each call as it is typed, and its entry under handler.reference.
inline constexpr auto script_reference = std::to_array<std::pair<const char*, const char*>>(
    {{"msg.id  msg.key  msg.amount  msg.attempt", "msg"},
     {"db.exec(sql, ...)", "exec"},
     {"db.value(sql, ...)", "value"},
     {"db.query(sql, ...)", "query"},
     {"db.begin()  db.commit()  db.rollback()", "transaction"},
     {"payments (message_id, key, amount)", "payments"},
     {"processed_messages (message_id, at_us, done, key)", "markers"},
     {"gateway.charge(msg, key)", "charge"},
     {"publish(msg)", "publish"},
     {"ack()", "ack"},
     {"fail(reason)", "fail"},
     {"now()  uuid()  print(...)", "others"}});

}  // namespace acklab::exports
