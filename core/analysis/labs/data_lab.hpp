#pragma once

#include "core/analysis/explain/explanation.hpp"
#include "core/analysis/explain/remedies.hpp"
#include "core/analysis/run.hpp"

namespace acklab::analysis {

// How a record is put in words.
enum class Voice : std::uint8_t {
  event,    // in the list of events
  told,     // in an explanation
  caption,  // in the sequence diagram
};

// What the batch and lake labs each bring to the engine, the search and the window.
class DataLab {
 public:
  DataLab() = default;
  DataLab(const DataLab&) = delete;
  DataLab& operator=(const DataLab&) = delete;
  virtual ~DataLab() = default;

  Run run(const scenario::Scenario& scenario, const Watcher& watch) const;

  // Empty if the catalogue has nothing for that kind in that voice.
  virtual std::string words(const Run& run, sim::RecordId id, Voice voice) const = 0;
  virtual Explanation explain(const scenario::Scenario& scenario, const Run& run,
                              const Question& question) const = 0;
  virtual std::vector<Remedy> remedies(const scenario::Scenario& scenario, const Run& run,
                                       const Question& question) const = 0;
  // How the table stands at the end. The first is the headline.
  virtual std::vector<std::string> outcome(const Report& report) const = 0;

 private:
  // Simulates, and then judges the trace.
  virtual void play(const scenario::Scenario& scenario, sim::Observer& observer,
                    Run& run) const = 0;
};

// Null for messaging.
const DataLab* data_lab(scenario::Lab lab);

// A run with its cast, and nothing yet played.
Run blank_run(const scenario::Scenario& scenario);
// Moves the trace into the run, and fills in what every report has.
void take_result(sim::RunResult result, Run& run);
// Judges the promises by the group's counts, and puts its anomalies in order.
void finish_report(const scenario::Scenario& scenario, GroupReport group, Run& run);

// "2026-01-10 twice", "rows missing"
std::string anomaly_words(AnomalyKind kind, scenario::Date date);

// The catalogue's "batch.told.committed.deletes", or else its "batch.told.committed.usual".
std::string key_for(const sim::Record& record, Voice voice, std::string_view variant);

}  // namespace acklab::analysis
