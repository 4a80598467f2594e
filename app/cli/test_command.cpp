#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <fstream>

#include "app/cli/commands.hpp"
#include "app/cli/input.hpp"
#include "app/cli/json.hpp"
#include "app/cli/reported_run.hpp"
#include "app/cli/test_case.hpp"
#include "app/cli/text_table.hpp"
#include "core/analysis/fields/expectations.hpp"
#include "core/analysis/run.hpp"
#include "core/export/atomic_file.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::cli {
namespace {

namespace fs = std::filesystem;
using text::arg;
using text::say;

bool is_hidden(const fs::path& path) {
  return path.filename().string().starts_with('.');
}

std::vector<std::string> files_under(const std::string& path) {
  std::error_code error;
  if (!fs::is_directory(path, error)) return {path};
  std::vector<std::string> files;
  for (fs::recursive_directory_iterator entry(path, error), end; !error && entry != end;
       entry.increment(error)) {
    if (is_hidden(entry->path())) {
      entry.disable_recursion_pending();
    } else if (scenario::same_name(entry->path().extension().string(), ".toml")) {
      files.push_back(entry->path().string());
    }
  }
  if (error) scenario::refuse({path}, "scenario.file.unreadable", arg("cause", error.message()));
  if (files.empty()) scenario::refuse({path}, "cli.test.no_files");
  std::ranges::sort(files);
  return files;
}

bool expects_unfired_faults(const scenario::Lane& lane) {
  return std::ranges::count(lane.expectations, scenario::Field::unfired_faults,
                            &scenario::Expectation::field) > 0;
}

class Tester {
 public:
  Tester(const Options& options, const Console& console)
      : load_(load_options(options)), console_(console), as_text_(!options.json) {}

  void test_path(const std::string& path) {
    carry_on_after_bad_input(path, [&] {
      for (const std::string& file : files_under(path)) {
        carry_on_after_bad_input(file, [&] { test_file(file); });
      }
    });
  }

  const std::vector<TestCase>& cases() const { return cases_; }

 private:
  template <typename Work>
  void carry_on_after_bad_input(const std::string& path, const Work& work) {
    try {
      work();
    } catch (const scenario::BadInput& error) {
      record({path, {}, Outcome::bad_input, {error.what()}});
      console_.error(error.what());
    }
  }

  void test_file(const std::string& path) {
    const scenario::ScenarioFile file = load_file(path, load_, console_);
    const std::size_t before = cases_.size();
    test_lane(path, file, file.base);
    for (const scenario::Lane& lane : file.lanes) test_lane(path, file, lane);
    if (cases_.size() == before) record({path, {}, Outcome::skipped, {say("cli.test.no_expect")}});
  }

  void test_lane(const std::string& path, const scenario::ScenarioFile& file,
                 const scenario::Lane& lane) {
    if (lane.expectations.empty()) return;
    const analysis::Report report = analysis::run(lane.scenario).report;
    if (!expects_unfired_faults(lane)) warn_of_unfired_faults(file, {{&lane, report}}, console_);
    const std::vector<std::string> unmet = unmet_expectations(lane.expectations, report);
    record({path, lane.name, unmet.empty() ? Outcome::passed : Outcome::failed, unmet});
  }

  void record(TestCase test) {
    if (as_text_) print(test);
    cases_.push_back(std::move(test));
  }

  void print(const TestCase& test) const {
    const std::string name =
        test.lane.empty() ? test.file
                          : say("cli.test.lane", arg("file", test.file), arg("lane", test.lane));
    console_.out << say("cli.test.outcome." + std::string(name_of(test.outcome)),
                        arg("name", printable(name)))
                 << '\n';
    if (test.outcome != Outcome::failed) return;
    for (const std::string& message : test.messages) {
      console_.out << "        " << printable(message) << '\n';
    }
  }

  scenario::LoadOptions load_;
  Console console_;
  bool as_text_;
  std::vector<TestCase> cases_;
};

// `--junit a.toml b.toml` is an easy slip, and must not cost a scenario.
void check_junit_path(const std::string& path) {
  if (scenario::same_name(fs::path(path).extension().string(), ".toml")) {
    scenario::refuse({path}, "cli.test.junit_is_scenario");
  }
}

// Standard output or a pipe has no old contents to keep, and cannot be replaced.
void write_junit(const std::string& path, const std::string& xml) {
  std::error_code absent;
  if (!path.starts_with("/dev/") && !fs::is_fifo(path, absent))
    return exports::save_file(path, xml);
  if (!(std::ofstream(path, std::ios::binary | std::ios::app) << xml << std::flush))
    throw exports::CannotSave(path, std::generic_category().message(errno));
}

}  // namespace

Exit test_command(const Options& options, const Console& console) {
  if (options.junit) check_junit_path(*options.junit);
  Tester tester(options, console);
  for (const std::string& path : options.paths) tester.test_path(path);
  const std::vector<TestCase>& cases = tester.cases();
  if (options.json) {
    console.out << tests_json(cases);
  } else {
    std::vector<std::string> counts;
    for (const Outcome outcome :
         {Outcome::passed, Outcome::failed, Outcome::bad_input, Outcome::skipped}) {
      if (outcome > Outcome::failed && count_of(cases, outcome) == 0) continue;
      counts.push_back(say("cli.test.count." + std::string(name_of(outcome)),
                           arg("count", count_of(cases, outcome))));
    }
    console.out << '\n' << scenario::join(counts) << '\n';
  }
  if (options.junit) write_junit(*options.junit, junit_xml(cases));
  if (count_of(cases, Outcome::bad_input) > 0) return Exit::bad_input;
  return count_of(cases, Outcome::failed) > 0 ? Exit::failed : Exit::done;
}

}  // namespace acklab::cli
