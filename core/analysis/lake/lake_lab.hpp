#pragma once

#include "core/analysis/labs/data_lab.hpp"
#include "core/analysis/lake/lake_run.hpp"

namespace acklab::analysis {

class LakeLab final : public DataLab {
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

std::string task_words(const lake::Task& task);        // "batch 3", "compaction 1"
std::string read_label(const lake::Task& read);        // "Read 2, v1"
std::string commit_words(const lake::Commit& commit);  // "+2 −50"

}  // namespace acklab::analysis
