#include "core/analysis/run.hpp"

#include "core/analysis/checker.hpp"
#include "core/messaging/model.hpp"

namespace acklab::analysis {

Run run(const scenario::Scenario& scenario, sim::Keep keep) {
  messaging::Model model(scenario);
  Checker checker(scenario, model.topology());
  sim::RunResult result = model.run(checker, keep);
  return {model.topology(), checker.finish(result), std::move(result.trace),
          std::move(result.points)};
}

}  // namespace acklab::analysis
