#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>

#include "app/gui/session/comparison.hpp"
#include "core/export/sql_console.hpp"

namespace acklab::gui {

class Worker;

// Runs the console's queries on a thread of its own, one at a time. It knows nothing of drawing.
class QueryRunner {
 public:
  using Seconds = std::chrono::duration<double>;

  explicit QueryRunner(Seconds time_limit = Seconds(10));
  QueryRunner(const QueryRunner&) = delete;
  QueryRunner& operator=(const QueryRunner&) = delete;
  ~QueryRunner();

  // Over the comparison's first lane. It takes the place of a query that is under way.
  void start(std::shared_ptr<const Comparison> comparison, std::string sql,
             analysis::Cursor cursor);
  void cancel();

  bool is_running() const { return job_ != nullptr; }
  Seconds running_for() const;
  std::optional<exports::QueryResult> take_result();

 private:
  struct Job;
  struct Engine;

  Seconds time_limit_;
  std::shared_ptr<Job> job_;
  std::shared_ptr<Engine> engine_;  // only the worker looks inside
  std::unique_ptr<Worker> worker_;
};

}  // namespace acklab::gui
