#include "core/analysis/outcome_words.hpp"

#include <fmt/format.h>

#include "core/analysis/words.hpp"
#include "core/scenario/expectation.hpp"
#include "core/scenario/settings/presets.hpp"
#include "core/scenario/spelling.hpp"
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

std::string verdict(const scenario::Scenario& scenario, const GroupReport& report,
                    HandlerKind handler) {
  const auto amount = [](Money sum) { return fmt::format("{}", fmt::group_digits(sum)); };
  std::string money =
      say(money_key(handler), arg("total", amount(report.total)),
          arg("expected", amount(report.expected_total)), arg("twice", amount(report.overcharged)),
          arg("never", amount(report.undercharged)));
  if (scenario.promises.empty()) return money;
  const bool kept = report.broken.empty();
  std::vector<std::string> names;
  for (const scenario::Promise promise : kept ? scenario.promises : report.broken) {
    names.emplace_back(name_of(promise));
  }
  return say(kept ? "report.promise.kept" : "report.promise.broken", arg("money", money),
             arg("promises", scenario::join(names)));
}

}  // namespace

std::string outcome_words(const scenario::Scenario& scenario, const Report& report,
                          scenario::GroupId group) {
  const GroupReport& own = report.groups[group.value];
  std::string words = verdict(scenario, own, scenario.consumers[group.value].handler);
  // Neither the sums nor the promises need show these.
  const auto add = [&words](std::string_view key, std::uint64_t count) {
    if (count > 0)
      words = say(key, arg("verdict", words),
                  arg("count", number_words(static_cast<std::int64_t>(count))));
  };
  add("report.also.order_breaks", own.order_breaks);
  add("report.also.dead_lettered", own.dead_lettered.size());
  add("report.also.phantoms", own.phantoms.size());
  if (report.status == Status::drained) return words;
  // A promise that was kept only so far must not read as a success.
  return say(fmt::format("report.unfinished.{}",
                         scenario::status_names.at(static_cast<std::size_t>(report.status))),
             arg("verdict", words));
}

}  // namespace acklab::analysis
