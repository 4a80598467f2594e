#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/messaging/script/script_api.hpp"
#include "core/messaging/script/script_log.hpp"
#include "core/scenario/script.hpp"

namespace acklab::messaging {

// Where a script has stopped, and why.
struct ScriptStop {
  enum class Kind : std::uint8_t { call, returned, failed, error };

  Kind kind{};
  std::uint32_t line = 0;
  std::vector<store::Cell> arguments;  // of a call: its SQL and the values, or a charge's key
  std::string error;
};

// One instance's Lua state: its memory, and a coroutine for each delivery in hand.
class Interpreter {
 public:
  explicit Interpreter(ScriptSurroundings surroundings);

  // Runs the file. It has either returned or met an error.
  ScriptStop load(const scenario::Script& script);

  // The task must stay where it is until `forget`.
  ScriptStop start(ScriptTask& task);
  ScriptStop resume(ScriptTask& task, const ScriptReply& reply);
  void forget(ScriptTask& task);

  std::vector<ScriptVariable> variables(const ScriptTask& task) const;
  std::string take_printed() { return std::exchange(context_.printed, {}); }

 private:
  struct Close {
    void operator()(lua_State* lua) const;
  };

  ScriptStop run(ScriptTask& task, int arguments);
  ScriptStop error_on(lua_State* thread, int status) const;

  ScriptContext context_;
  std::unique_ptr<lua_State, Close> lua_;
};

// An entry of the catalogue that may name any of a script's limits.
std::string breach_words(std::string_view key);

}  // namespace acklab::messaging
