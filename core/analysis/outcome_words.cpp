#include "core/analysis/outcome_words.hpp"

#include <fmt/format.h>

#include "core/analysis/labs/data_lab.hpp"
#include "core/analysis/report_names.hpp"
#include "core/analysis/words.hpp"
#include "core/scenario/expectation.hpp"
#include "core/scenario/settings/presets.hpp"
#include "core/text/catalogue.hpp"

namespace acklab::analysis {
namespace {

using scenario::HandlerKind;
using text::arg;
using text::say;

std::string_view money_key(HandlerKind handler) {
  switch (handler) {
    // A table that keeps a row for each key holds a state, not a pile of charges.
    case HandlerKind::overwrite:
    case HandlerKind::balance:
      return "report.money.state";
    case HandlerKind::forward:
      return "report.money.forwarded";
    case HandlerKind::notify:
      return "report.money.notified";
    default:
      return "report.money.charged";
  }
}

std::string money_words(const GroupReport& report, HandlerKind handler) {
  return say(money_key(handler), arg("total", number_words(report.total)),
             arg("expected", number_words(report.expected_total)),
             arg("twice", number_words(report.overcharged)),
             arg("never", number_words(report.undercharged)));
}

std::string promise_words(const scenario::Scenario& scenario, const GroupReport& report) {
  const bool kept = report.broken.empty();
  return say(kept ? "report.promise.kept" : "report.promise.broken",
             arg("promises", promise_list(kept ? scenario.promises : report.broken)));
}

}  // namespace

std::vector<std::string> outcome_sentences(const scenario::Scenario& scenario, const Report& report,
                                           scenario::GroupId group) {
  const GroupReport& own = report.groups[group.value];
  const DataLab* lab = data_lab(scenario.lab);
  std::vector<std::string> sentences =
      lab ? lab->outcome(report)
          : std::vector{money_words(own, scenario.consumers[group.value].handler)};
  if (!scenario.promises.empty()) sentences.push_back(promise_words(scenario, own));
  // Neither the sums nor the promises need show these.
  const auto add = [&sentences](std::string_view key, std::uint64_t count) {
    if (count == 0) return;
    sentences.push_back(say(key, arg("count", count_words(count))));
  };
  add("report.also.order_breaks", own.order_breaks);
  add("report.also.dead_lettered", own.dead_lettered.size());
  add("report.also.phantoms", own.phantoms.size());
  // A promise that was kept only so far must not read as a success.
  if (report.script_error) {
    sentences.push_back(say("script.ended_run", arg("error", report.script_error->text())));
  } else if (report.status != Status::drained) {
    sentences.push_back(
        say(key_in(scenario.lab, fmt::format("report.unfinished.{}", name_of(report.status)))));
  }
  return sentences;
}

}  // namespace acklab::analysis
