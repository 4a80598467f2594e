#include "app/gui/tables/query_runner.hpp"

#include <atomic>
#include <utility>

#include "app/gui/session/worker.hpp"

namespace acklab::gui {

using Clock = std::chrono::steady_clock;

struct QueryRunner::Job {
  std::shared_ptr<const Comparison> comparison;
  std::string sql;
  analysis::Cursor cursor;
  Clock::time_point started = Clock::now();

  exports::QueryResult result;  // the worker's until `is_done`
  std::atomic<bool> is_cancelled = false;
  std::atomic<bool> is_done = false;
};

// The console of the run that was queried last, with the tables that it has filled.
struct QueryRunner::Engine {
  std::shared_ptr<const Comparison> comparison;
  exports::RunInputs inputs;
  std::optional<exports::SqlConsole> console;

  void take_up(std::shared_ptr<const Comparison> next) {
    console.reset();
    comparison = std::move(next);
    const LaneRun& lane = *comparison->lanes.front();
    inputs = {comparison->draft.source, comparison->draft.options, lane.lane.name};
    console.emplace(exports::RunView{inputs, lane.lane, lane.run, lane.database});
  }

  exports::QueryResult answer(const Job& job, Seconds time_limit) {
    if (job.comparison != comparison) take_up(job.comparison);
    // Filling the tables of a long run is not the query's fault, so the clock starts after it.
    Clock::time_point began = Clock::now();
    exports::QueryResult result =
        console->query(job.sql, job.cursor, [&](exports::QueryPhase phase) {
          const Clock::time_point now = Clock::now();
          if (phase == exports::QueryPhase::filling) began = now;
          return job.is_cancelled || now - began > time_limit;
        });
    if (result.was_stopped)
      result.error = text::say("sql.time", text::arg("limit", time_limit.count()));
    return result;
  }
};

QueryRunner::QueryRunner(Seconds time_limit)
    : time_limit_(time_limit),
      engine_(std::make_shared<Engine>()),
      worker_(std::make_unique<Worker>()) {}

QueryRunner::~QueryRunner() {
  cancel();
}

void QueryRunner::start(std::shared_ptr<const Comparison> comparison, std::string sql,
                        analysis::Cursor cursor) {
  cancel();
  job_ = std::make_shared<Job>(std::move(comparison), std::move(sql), cursor);
  worker_->post([job = job_, engine = engine_, time_limit = time_limit_] {
    if (job->is_cancelled) return;
    try {
      job->result = engine->answer(*job, time_limit);
    } catch (const std::exception& failure) {
      engine->comparison.reset();
      engine->console.reset();
      job->result.error = failure.what();
    }
    job->is_done = true;
  });
}

void QueryRunner::cancel() {
  if (!job_) return;
  job_->is_cancelled = true;
  // It may hold the last reference to a long run, which takes longer than a frame to free.
  worker_->post([dropped = std::move(job_)] {});
}

QueryRunner::Seconds QueryRunner::running_for() const {
  return job_ ? Seconds(Clock::now() - job_->started) : Seconds();
}

std::optional<exports::QueryResult> QueryRunner::take_result() {
  if (!job_ || !job_->is_done) return std::nullopt;
  exports::QueryResult result = std::move(job_->result);
  cancel();
  return result;
}

}  // namespace acklab::gui
