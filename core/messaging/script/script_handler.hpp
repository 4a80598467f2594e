#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "core/messaging/application/handler.hpp"
#include "core/messaging/script/interpreter.hpp"
#include "core/messaging/subscription.hpp"

namespace acklab::messaging {

// Runs the script's file for an instance that is starting. An error in it is recorded.
std::unique_ptr<Interpreter> start_script(const Workbench& bench);

// One worker's handler, where that is a script. It carries out each call while the script is
// suspended, so that a crash never unwinds through Lua.
class ScriptHandler {
 public:
  using Ack = std::function<void(const Subscription::Answer&)>;

  ScriptHandler(const Workbench& bench, Interpreter& interpreter, Ack ack, Handler::Done done);

  void start(const Delivery& delivery, sim::RecordId record);
  void note_end(sim::RecordId record);

 private:
  using Next = void (ScriptHandler::*)();

  void follow();
  void resume();
  void prepare_call();
  void work_then(Next next);
  void make_call();
  void run_sql();
  void end_transaction();
  void charge();
  void publish();
  void finish_call();
  void pass_call();
  void wind_up();
  void end(Outcome outcome);

  // False if the script has been stopped for a broken rule.
  bool attempt(const std::function<void()>& sql);
  void stop_for(std::string_view key);
  void stop_with(std::string error);
  void take_note(ScriptNote::Moment moment);
  MessageId message() const { return task_.message.id; }
  SharedDatabase& database() const { return bench_.business.for_scripts(); }

  const Workbench& bench_;
  Interpreter& interpreter_;
  Ack ack_;
  Handler::Done done_;
  ScriptTask task_;
  ScriptStop stop_;
  ScriptCall call_{};
  ScriptReply reply_;

  struct Progress {
    sim::RecordId start;
    sim::RecordId last_record;
    std::uint32_t calls = 0;
    std::int64_t sql_steps_left = script_limits::sql_steps;
    std::uint32_t transaction_line = 0;  // 0 unless `db.begin` has the lock
    std::optional<std::size_t> call_note;
    bool has_worked = false;
    bool reached_effect = false;
    bool passed_after_effect = false;
    bool had_effect = false;
  };
  Progress progress_;
};

}  // namespace acklab::messaging
