#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "core/messaging/script/meter.hpp"
#include "core/store/script_store.hpp"

// The functions that a script is given. A call yields, with its arguments on the stack, and returns
// the reply that it is resumed with.
namespace acklab::messaging {

enum class Request : std::uint8_t {
  exec,
  value,
  query,
  begin,
  commit,
  rollback,
  charge,
  publish,
  ack
};

struct ScriptMessage {
  sim::Subject id;
  std::string key;
  store::Money amount = 0;
  std::uint32_t attempt = 0;
};

struct ScriptReply {
  store::Answer answer;  // of SQL
  bool flag = false;     // of a charge or an ack
  // Raised in place of either: as a mistake of the script's, or as the handler's failure.
  std::string error;
  std::string failure;
};

// One delivery's way through `handle`.
struct ScriptTask {
  lua_State* coroutine = nullptr;
  ScriptMessage message;
  std::int64_t instructions_left = 0;
  Request request{};
  std::optional<std::string> failure;  // the last that was raised
};

struct ScriptSurroundings {
  std::function<sim::Instant()> now;
  std::function<std::uint64_t()> unique_number;
};

// What those functions reach, as the state's meter.
struct ScriptContext : Meter {
  ScriptSurroundings surroundings;
  ScriptTask* task = nullptr;  // none while the file itself runs
  const ScriptReply* reply = nullptr;
  std::string printed;
};

// Must be called from a protected function.
void open_script_api(lua_State* lua);

}  // namespace acklab::messaging
