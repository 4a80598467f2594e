#include "core/analysis/run.hpp"

#include <algorithm>

#include "core/analysis/checker.hpp"
#include "core/analysis/labs/data_lab.hpp"
#include "core/messaging/model.hpp"

namespace acklab::analysis {
namespace {

class Watched final : public sim::Observer {
 public:
  Watched(Checker& checker, const Watcher& watch, std::uint32_t messages)
      : checker_(&checker), watch_(&watch), messages_(static_cast<float>(messages) + 1) {}

  bool observe(sim::RecordId id, const sim::Record& record) override {
    constexpr std::uint32_t records_between_looks = 4096;
    if (record.subject) furthest_ = std::max(furthest_, record.subject.value);
    return checker_->observe(id, record) &&
           (id.value % records_between_looks != 0 ||
            (*watch_)(std::min(static_cast<float>(furthest_) / messages_, 1.0F)));
  }

 private:
  Checker* checker_;
  const Watcher* watch_;
  float messages_;
  std::uint32_t furthest_ = 0;
};

}  // namespace

Run run(const scenario::Scenario& scenario, sim::Keep keep, const Watcher& watch,
        store::Backend backend) {
  if (const DataLab* lab = data_lab(scenario.lab)) return lab->run(scenario, watch);
  messaging::Model model(scenario, backend);
  Checker checker(scenario, model.topology());
  Watched watched(checker, watch, scenario.workload.size());
  sim::RunResult result = watch ? model.run(watched, keep) : model.run(checker, keep);
  Report report = checker.finish(result);
  messaging::ScriptLog scripts = model.take_script_log();
  report.script_error = std::move(scripts.error);
  report.script_work = scripts.work;
  return {.topology = std::move(model).take_topology(),
          .report = std::move(report),
          .trace = std::move(result.trace),
          .points = std::move(result.points),
          .script_notes = std::move(scripts.notes)};
}

}  // namespace acklab::analysis
