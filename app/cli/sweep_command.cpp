#include <algorithm>
#include <cmath>
#include <ostream>

#include "app/cli/found_scenario.hpp"
#include "app/cli/input.hpp"
#include "app/cli/long_work.hpp"
#include "app/cli/sweep_report.hpp"
#include "core/analysis/sweep/sweep.hpp"
#include "core/analysis/words.hpp"
#include "core/scenario/editing/edits.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::cli {
namespace {

namespace sweep = analysis::sweep;

using sweep::Tally;
using text::arg;
using text::say;

// One sweep, from the command line's words to its report.
class Sweeper {
 public:
  Sweeper(const Options& options, const Console& console)
      : console_(&console),
        means_{jobs_of(options), options.store},
        report_{options.sweep.seeds ? sweep::read_seeds(*options.sweep.seeds) : sweep::Seeds{},
                sweep::read_variations(options.sweep.variations)} {
    // With the first values, since a fault that they complete does not load without them.
    const auto combinations = combinations_of(report_.variations);
    input_ = as_varied(combinations.front(), [&] {
      return open_input(options.file, with_values(load_options(options), combinations.front()),
                        options.lane, console);
    });
    std::uint64_t messages = 0;
    for (const std::vector<std::string>& values : combinations) {
      report_.rows.push_back({values});
      scenarios_.push_back(as_varied(values, [&] { return load_row(values); }));
      messages += scenarios_.back().workload.size();
      report_.lab = scenarios_.back().lab;
    }
    check_size(report_.seeds, scenarios_.size(), messages);
  }

  // Returns false if Ctrl-C cut it short.
  bool run() {
    LongWork work(*console_);
    const std::uint64_t runs = report_.seeds.count * scenarios_.size();
    means_.watch = [&](float done) {
      return work.goes_on([&] {
        return say(
            "sweep.progress",
            arg("done", analysis::number_words(std::llround(done * static_cast<double>(runs)))),
            arg("runs", analysis::count_words(runs)));
      });
    };
    const std::vector<Tally> tallies = sweep::sweep(scenarios_, report_.seeds, means_);
    for (std::size_t row = 0; row < tallies.size(); ++row) report_.rows[row].tally = tallies[row];

    const auto broken = std::ranges::find_if(tallies, &Tally::broken_runs);
    if (broken != tallies.end()) {
      report_.failure = {static_cast<std::size_t>(broken - tallies.begin()),
                         *broken->first_broken_seed};
      shrink(*report_.failure, work);
    }
    return !LongWork::is_interrupted();
  }

  const SweepReport& report() const { return report_; }
  const Input& input() const { return input_; }

 private:
  scenario::LoadOptions with_values(scenario::LoadOptions options,
                                    const std::vector<std::string>& values) const {
    std::ranges::move(assignments_of(report_.variations, values),
                      std::back_inserter(options.overrides));
    return options;
  }

  // The loader takes varied values for --set's, and would blame that.
  template <typename Load>
  std::invoke_result_t<Load> as_varied(const std::vector<std::string>& values, Load load) const {
    try {
      return load();
    } catch (const scenario::BadInput& error) {
      if (values.empty()) throw;
      constexpr std::string_view set = "--set ";
      const std::string words = error.what();
      for (const sweep::Variation& variation : report_.variations) {
        if (words.starts_with(std::string(set) + variation.key + ":")) {
          throw scenario::BadInput("--vary " + words.substr(set.size()));
        }
      }
      throw scenario::BadInput(
          say("sweep.error.with", arg("error", words),
              arg("settings", scenario::join(assignments_of(report_.variations, values)))));
    }
  }

  scenario::Scenario load_row(const std::vector<std::string>& values) {
    const scenario::ScenarioFile file =
        load(input_.inputs.source, with_values(input_.inputs.options, values));
    std::vector<std::string>& warned = input_.file.warnings;
    for (const std::string& warning : file.warnings) {
      if (std::ranges::count(warned, warning) == 0) console_->warn(warned.emplace_back(warning));
    }
    const std::string& lane = input_.lane.name;
    return (lane.empty() ? file.base : lane_named(file, lane)).scenario;
  }

  void shrink(SweepReport::Failure& failure, LongWork& work) const {
    scenario::Scenario seeded = scenarios_[failure.row];
    seeded.seed = failure.seed;
    failure.is_too_long = seeded.workload.size() > sweep::most_messages_shrunk;
    if (failure.is_too_long) return;
    failure.shrunk = sweep::shrink(seeded, means_.backend, [&] {
      return work.goes_on([&] { return say("sweep.shrinking", arg("seed", failure.seed)); });
    });
    if (!failure.shrunk) return;
    failure.faults = failure.shrunk->plan.applied_to(seeded).faults;
    scenario::LoadOptions all =
        with_values(input_.inputs.options, report_.rows[failure.row].values);
    all.overrides.push_back("seed=" + std::to_string(failure.seed));
    failure.file = failure.shrunk->plan.written_into(with_options(input_.inputs.source, all)).text;
  }

  const Console* console_;
  sweep::SweepOptions means_;
  SweepReport report_;
  Input input_;
  std::vector<scenario::Scenario> scenarios_;  // one for each row
};

void warn_about(const SweepReport& report, const Input& input, const Console& console) {
  const std::uint64_t done = report.seeds_done();
  if (done < report.seeds.count) {
    console.warn(say(done == 0 ? "sweep.nothing_done" : "sweep.interrupted", arg("done", done),
                     arg("wanted", report.seeds.count), arg("next", report.seeds.first + done),
                     arg("last", report.seeds.last())));
  }
  const auto has_one_trace = [](const SweepReport::Row& row) {
    return row.tally.only_trace.has_value();
  };
  const auto& faults = input.lane.scenario.faults;
  const auto is_left_to_chance = [](const sim::Fault& fault) { return fault.chance.has_value(); };
  // Kafka's backoff has jitter, so its traces differ even where their outcomes cannot.
  const auto has_one_outcome = [](const SweepReport::Row& row) {
    return std::ranges::all_of(row.tally.anomalies, &sweep::Sample::never_differs);
  };
  if (done < 2) return;
  if (std::ranges::any_of(faults, is_left_to_chance)) {
    if (std::ranges::all_of(report.rows, has_one_trace)) console.warn(say("sweep.no_strike"));
  } else if (std::ranges::all_of(report.rows, has_one_outcome)) {
    console.warn(say("sweep.no_luck", arg("next", faults.size() + 1)));
  }
}

}  // namespace

Exit sweep_command(const Options& options, const Console& console) {
  const SweepArguments& arguments = options.sweep;
  if (options.seed) scenario::refuse({"--seed"}, "sweep.error.seed");
  if (arguments.csv && options.json) scenario::refuse({"--csv"}, "sweep.error.one_format");
  if (arguments.out) check_may_write_scenario(*arguments.out, options.file);
  Sweeper sweeper(options, console);
  const bool is_whole = sweeper.run();

  const SweepReport& report = sweeper.report();
  if (options.json) {
    console.out << sweep_json(report);
  } else {
    console.out << (arguments.csv ? sweep_csv(report) : sweep_text(report));
  }
  if (arguments.csv && report.failure) console.err << failure_text(report);
  warn_about(report, sweeper.input(), console);
  if (arguments.out && report.failure && report.failure->shrunk) {
    save_found_scenario(*arguments.out, report.failure->file, sweeper.input().lane, console);
  } else if (arguments.out) {
    console.warn(say("sweep.not_written", arg("path", *arguments.out)));
  }
  return is_whole ? Exit::done : Exit::interrupted;
}

}  // namespace acklab::cli
