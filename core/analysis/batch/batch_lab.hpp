#pragma once

#include "core/analysis/batch/batch_run.hpp"
#include "core/analysis/labs/data_lab.hpp"

namespace acklab::analysis {

class BatchLab final : public DataLab {
 public:
  std::string words(const Run& run, sim::RecordId id, Voice voice) const override;
  Explanation explain(const scenario::Scenario& scenario, const Run& run,
                      const Question& question) const override;
  std::vector<Remedy> remedies(const scenario::Scenario& scenario, const Run& run,
                               const Question& question) const override;
  std::vector<std::string> outcome(const Report& report) const override;

 private:
  void play(const scenario::Scenario& scenario, sim::Observer& observer, Run& run) const override;
};

std::string run_words(const batch::Pool& pool, batch::RunId run);  // "run 2", "backfill 3"
std::string try_words(const batch::Pool& pool, batch::TryId id);   // "retry 1 of run 2"
std::string dates_words(const std::vector<Date>& dates);           // "2026-01-10 and 2 more"

// Whether the job is idempotent, and what there is to add.
std::vector<std::string> rerun_sentences(const batch::Rerun& rerun);

}  // namespace acklab::analysis
