#include "app/cli/options.hpp"

#include <charconv>

#include "core/export/lake_folder.hpp"
#include "core/scenario/settings/resolver.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::cli {
namespace {

using text::arg;

void check_is_for(scenario::Lab lab, const std::string& option,
                  const scenario::Scenario& scenario) {
  if (scenario.lab == lab) return;
  scenario::refuse({option}, "cli.other_lab", arg("lab", name_of(lab)),
                   arg("chosen", name_of(scenario.lab)));
}

}  // namespace

std::int64_t read_option(const std::string& option, const scenario::ValueType& type,
                         const std::string& text) {
  const auto number = parse_value(type, text).value.number;
  if (!number) refuse_value({"acklab"}, option, type, text);
  return *number;
}

exports::Theme read_theme(const std::string& text) {
  const auto themes =
      scenario::types::choice({exports::theme_names.begin(), exports::theme_names.end()});
  return static_cast<exports::Theme>(read_option("--theme", themes, text));
}

scenario::LoadOptions load_options(const Options& options) {
  scenario::LoadOptions load{options.overrides};
  if (options.seed) {
    const scenario::ValueType& type = scenario::find_setting("seed")->type;
    if (parse_value(type, *options.seed).fit != scenario::Fit::good) {
      refuse_value({"--seed"}, "seed", type, *options.seed);
    }
    load.overrides.push_back("seed=" + *options.seed);
  }
  for (const std::string& path : options.configs) {
    load.configs.push_back(scenario::read_source(path));
  }
  return load;
}

void check_dir(const std::optional<std::string>& dir, const scenario::Scenario& scenario) {
  if (!dir) return;
  check_is_for(scenario::Lab::lake, "--dir", scenario);
  exports::check_lake_folder(*dir);
}

sim::Subject subject_named(const Options& options, const scenario::Scenario& scenario) {
  const std::optional<std::string>& number = options.message;
  if (number) check_is_for(scenario::Lab::messaging, "--message", scenario);
  if (options.date) {
    check_is_for(scenario::Lab::batch, "--date", scenario);
    return {
        static_cast<std::uint32_t>(read_option("--date", scenario::types::date(), *options.date))};
  }
  if (!number) return {};
  scenario::MessageId message{0};
  const char* const end = number->data() + number->size();
  if (std::from_chars(number->data(), end, message.value).ptr != end || message.value == 0 ||
      message.value > scenario.workload.size()) {
    scenario::refuse({"--message"}, "cli.no_such_message", arg("number", *number),
                     arg("count", scenario.workload.size()));
  }
  return message;
}

}  // namespace acklab::cli
