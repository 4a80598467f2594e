#include <algorithm>
#include <filesystem>
#include <ostream>
#include <set>

#include "app/cli/commands.hpp"
#include "app/cli/grade_report.hpp"
#include "app/cli/long_work.hpp"
#include "core/course/challenges/library.hpp"
#include "core/course/challenges/submission.hpp"
#include "core/export/atomic_file.hpp"
#include "core/export/scenario_file.hpp"
#include "core/scenario/library.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::cli {
namespace {

namespace fs = std::filesystem;
using text::arg;
using text::say;

// `--csv *.toml` is an easy slip, and must not cost a student their answer.
void check_marks_path(const std::optional<std::string>& path, std::string_view ending) {
  if (!path) return;
  if (!scenario::lower_case(*path).ends_with(ending)) {
    throw exports::CannotSave(*path, say("challenges.grade.wrong_ending", arg("ending", ending)));
  }
  std::error_code absent;
  if (!fs::is_directory(fs::absolute(*path).parent_path(), absent)) {
    throw exports::CannotSave(*path, text::phrase("search.command.no_folder"));
  }
}

void check_counterexample_folder(const std::string& folder, const std::vector<std::string>& paths) {
  std::error_code unknown;
  const fs::path own = fs::weakly_canonical(folder, unknown);
  for (const std::string& path : paths) {
    const fs::path way = fs::weakly_canonical(path, unknown).lexically_relative(own);
    if (!way.empty() && *way.begin() != "..") {
      scenario::refuse({folder}, "challenges.grade.among_submissions");
    }
  }
}

// Each has a folder, as its script goes beside it under the name that the challenge gives it.
std::vector<std::string> save_counterexamples(const GradeReport& report, const std::string& under) {
  std::vector<std::string> paths(report.files.size());
  std::set<std::string> taken;
  for (std::size_t index = 0; index < paths.size(); ++index) {
    const course::GradedFile& file = report.files[index];
    const auto source = file.counts() ? file.counterexample(*report.challenge) : std::nullopt;
    if (!source) continue;
    const std::string stem = course::file_stem_for(file.student);
    std::string name = stem;
    for (int copy = 2; !taken.insert(scenario::lower_case(name)).second; ++copy) {
      name = stem + "-" + std::to_string(copy);
    }
    const fs::path folder = fs::path(under) / name;
    std::error_code error;
    fs::create_directories(folder, error);
    if (error) throw exports::CannotSave(folder.string(), error.message());
    if (report.challenge->script) {
      exports::save_file((folder / course::script_name).string(), file.marked->attempt.script);
    }
    paths[index] = (folder / "counterexample.toml").string();
    exports::save_scenario(paths[index], source->text, source->kept);
  }
  return paths;
}

std::optional<std::vector<course::GradedFile>> grade_with_progress(
    const course::Challenge& challenge, const Options& options, const Console& console) {
  std::vector<std::string> own_paths = options.grade.hidden;
  for (const auto& path : {std::optional(options.file), options.grade.csv, options.junit,
                           options.grade.counterexamples}) {
    if (path) own_paths.push_back(*path);
  }
  LongWork work(console);
  const auto show = [&](std::size_t done, std::size_t count) {
    work.goes_on(
        [&] { return say("challenges.grade.progress", arg("done", done), arg("count", count)); });
  };
  return course::grade(challenge, options.paths,
                       {jobs_of(options), own_paths, show, LongWork::is_interrupted});
}

}  // namespace

Exit grade_command(const Options& options, const Console& console) {
  const GradeArguments& arguments = options.grade;
  check_marks_path(arguments.csv, ".csv");
  check_marks_path(options.junit, ".xml");
  if (arguments.counterexamples)
    check_counterexample_folder(*arguments.counterexamples, options.paths);
  course::Challenge challenge = course::open_challenge(options.file, options.courses);
  for (const std::string& path : arguments.hidden) {
    add_hidden(challenge, scenario::read_source(path));
  }

  auto files = grade_with_progress(challenge, options, console);
  if (!files) {
    console.err << say("challenges.grade.interrupted") << '\n';
    return Exit::interrupted;
  }
  GradeReport report{&challenge, std::move(*files)};
  report.counterexamples = arguments.counterexamples
                               ? save_counterexamples(report, *arguments.counterexamples)
                               : std::vector<std::string>(report.files.size());
  console.out << (options.json ? report.json() : report.text());
  if (arguments.csv) exports::save_file(*arguments.csv, report.csv());
  if (options.junit) exports::save_file(*options.junit, report.junit());

  if (std::ranges::none_of(report.files, &course::GradedFile::is_answer)) {
    console.error(say("challenges.grade.nothing", arg("name", challenge.name)));
    return Exit::bad_input;
  }
  const auto is_in_order = [](const course::GradedFile& file) {
    return file.grade == course::Grade::passed || file.grade == course::Grade::ignored ||
           !file.replaced_by.empty();
  };
  return std::ranges::all_of(report.files, is_in_order) ? Exit::done : Exit::failed;
}

}  // namespace acklab::cli
