#include "core/course/shortfall.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "core/analysis/fields/expectations.hpp"
#include "core/analysis/fields/field_value.hpp"
#include "core/analysis/search/trial.hpp"
#include "core/analysis/words.hpp"
#include "core/course/figure.hpp"
#include "core/scenario/durations.hpp"
#include "core/scenario/settings/value_type.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::course {
namespace {

using analysis::Numbers;
using scenario::Expectation;
using scenario::Field;
using scenario::Promise;
using scenario::Relation;
using text::arg;
using text::say;

constexpr std::size_t most_ids_named = 8;

std::string entry_for(std::string_view table, Field field) {
  return "shortfall." + std::string(table) + "." + std::string(info_of(field).name);
}

std::string id_list(const Numbers& ids) {
  if (ids.empty()) return say("lessons.figure.none");
  std::vector<std::string> named;
  for (const std::int64_t id : std::span(ids).first(std::min(ids.size(), most_ids_named))) {
    named.push_back(std::to_string(id));
  }
  if (ids.size() > named.size()) {
    named.push_back(say("report.expect.more", arg("count", ids.size() - named.size())));
  }
  return scenario::join(named);
}

Numbers ids_in(const Expectation& expectation) {
  Numbers ids;
  for (const std::string& item : expectation.items) {
    ids.push_back(scenario::parse_integer(item).value_or(0));
  }
  return ids;
}

Numbers ids_without(Numbers ids, const Numbers& others) {
  std::erase_if(ids, [&](std::int64_t id) { return std::ranges::count(others, id) > 0; });
  return ids;
}

// The fields that tell of the harm when that promise is broken.
std::vector<Field> fields_behind(Promise promise) {
  switch (promise) {
    case Promise::no_loss:
      return {Field::lost};
    case Promise::no_duplicates:
      return {Field::duplicates};
    case Promise::order:
      return {Field::order_breaks};
    case Promise::progress:
      return {Field::lost, Field::pending, Field::dead_lettered, Field::refused};
    case Promise::right_state:
      break;
  }
  return {};
}

// What is and what should be. Times are rounded, unless that would make the two look alike.
std::pair<std::string, std::string> amount_words(Field field, double actual, double wanted) {
  const auto plain = [](double number) {
    const auto whole = static_cast<std::int64_t>(number);
    return figure_words(number == std::round(number) ? Figure(whole) : Figure(number));
  };
  if (!info_of(field).name.ends_with("_ms")) return {plain(actual), plain(wanted)};
  const auto rounded = [](double millis) {
    return scenario::format_duration({std::llround(millis * 1000)});
  };
  if (rounded(actual) != rounded(wanted)) return {rounded(actual), rounded(wanted)};
  return {plain(actual) + " ms", plain(wanted) + " ms"};
}

class ShortfallList {
 public:
  explicit ShortfallList(const analysis::Report& report) : report_(&report) {}

  // The group is none for the report's top level.
  void add_harm(Promise promise, scenario::GroupId group) {
    group_ = group;
    if (promise == Promise::right_state) return add(say("shortfall.wrong_state"));
    for (const Field field : fields_behind(promise)) {
      if (report_->lab == scenario::Lab::messaging) {
        add_fate("is", field, messages_in(field));
      } else {
        add_count(info_of(field).name, count_in(field));
      }
    }
    if (promise == Promise::progress && report_->lab != scenario::Lab::messaging) {
      add_count("failed", own().failed);
    }
  }

  void add_if_unmet(const Expectation& expectation) {
    const std::optional<std::string> mismatch = analysis::mismatch_of(expectation, *report_);
    if (!mismatch) return;
    group_ = expectation.group;
    const std::size_t before = times_added_;
    std::visit([&](const auto& actual) { add_miss(expectation, actual); },
               analysis::value_of(expectation.field, *report_, group_));
    if (times_added_ == before) add(*mismatch);
  }

  std::vector<std::string> clauses() && { return std::move(clauses_); }

 private:
  const analysis::GroupReport& own() const {
    return group_ ? report_->groups.at(group_.value) : report_->last_group();
  }

  void add(std::string clause) {
    ++times_added_;
    if (group_ && report_->groups.size() > 1) {
      clause = say("shortfall.in_group", arg("clause", clause), arg("group", own().name));
    }
    if (std::ranges::count(clauses_, clause) == 0) clauses_.push_back(std::move(clause));
  }

  Numbers messages_in(Field field) const {
    const analysis::FieldValue value = analysis::value_of(field, *report_, group_);
    if (const auto* listed = std::get_if<Numbers>(&value)) return *listed;
    const auto kind = field == Field::duplicates ? analysis::AnomalyKind::duplicate
                                                 : analysis::AnomalyKind::order_break;
    Numbers ids;
    for (const analysis::Anomaly& anomaly : own().anomalies) {
      if (anomaly.kind == kind) ids.push_back(anomaly.message.value);
    }
    std::ranges::sort(ids);
    ids.erase(std::ranges::unique(ids).begin(), ids.end());
    return ids;
  }

  // Of a batch's dates, or a lake's rows.
  std::size_t count_in(Field field) const {
    if (field == Field::lost) return own().lost.size();
    return field == Field::duplicates ? own().duplicates : 0;
  }

  void add_count(std::string_view harm, std::size_t count) {
    if (count == 0) return;
    const std::string lab(name_of(report_->lab));
    add(analysis::so_many("shortfall." + lab + "." + std::string(harm),
                          static_cast<std::int64_t>(count)));
  }

  void add_fate(const std::string& verb, Field field, const Numbers& ids) {
    if (ids.empty()) return;
    add(say("shortfall." + verb + (ids.size() == 1 ? ".one" : ".many"), arg("ids", id_list(ids)),
            arg("fate", say(entry_for("fate", field)))));
  }

  void add_difference(const std::string& what, const std::string& actual, Relation relation,
                      std::string wanted) {
    if (relation != Relation::equals) {
      wanted =
          say(relation == Relation::at_least ? "report.expect.at_least" : "report.expect.at_most",
              arg("bound", wanted));
    }
    add(say("shortfall.differs", arg("what", what), arg("actual", actual), arg("wanted", wanted)));
  }

  void add_amount(const std::string& what, const Expectation& expectation, double actual) {
    const auto [is, should_be] = amount_words(
        expectation.field, actual, scenario::parse_real(expectation.items.front()).value_or(0));
    add_difference(what, is, expectation.relation, should_be);
  }

  // One for each kind of value. What adds nothing is left to the words of [expect].
  void add_miss(const Expectation&, const auto&) {}

  void add_miss(const Expectation&, analysis::NoSample) { add(say("shortfall.no_effect")); }

  void add_miss(const Expectation& expectation, bool is_so) {
    const std::string entry = entry_for("not", expectation.field);
    if (!is_so && text::has_phrase(entry)) add(say(entry));
  }

  void add_miss(const Expectation& expectation, double actual) {
    const std::string entry = entry_for("figure", expectation.field);
    add_amount(text::has_phrase(entry) ? say(entry) : expectation.path, expectation, actual);
  }

  void add_miss(const Expectation& expectation, std::int64_t actual) {
    const bool wants_none =
        expectation.relation != Relation::at_least && ids_in(expectation) == Numbers{0};
    if (wants_none && expectation.field == Field::duplicates) {
      return add_harm(Promise::no_duplicates, group_);
    }
    if (wants_none && expectation.field == Field::order_breaks) {
      return add_harm(Promise::order, group_);
    }
    add_miss(expectation, static_cast<double>(actual));
  }

  void add_miss(const Expectation& expectation, const analysis::NumbersByName& numbers) {
    if (expectation.member.empty()) return;
    const auto named = std::ranges::find_if(numbers, [&](const auto& one) {
      return scenario::same_name(one.first, expectation.member);
    });
    add_amount(say(entry_for("member", expectation.field), arg("name", expectation.member)),
               expectation, named == numbers.end() ? 0 : static_cast<double>(named->second));
  }

  void add_miss(const Expectation& expectation, const analysis::Words&) {
    if (expectation.field != Field::broken || !expectation.items.empty()) return;
    for (const Promise promise : own().broken) add_harm(promise, group_);
  }

  void add_miss(const Expectation& expectation, const Numbers& actual) {
    const Field field = expectation.field;
    const bool is_fate = text::has_phrase(entry_for("fate", field));
    if (expectation.relation != Relation::equals) {
      if (!is_fate) return;
      add_amount(say("shortfall.how_many", arg("fate", say(entry_for("fate", field)))), expectation,
                 static_cast<double>(actual.size()));
    } else if (is_fate) {
      add_fate("is", field, ids_without(actual, ids_in(expectation)));
      add_fate("is_not", field, ids_without(ids_in(expectation), actual));
    } else if (text::has_phrase(entry_for("figure", field))) {
      add_difference(say(entry_for("figure", field)), id_list(actual), Relation::equals,
                     id_list(ids_in(expectation)));
    }
  }

  const analysis::Report* report_;
  scenario::GroupId group_;
  std::vector<std::string> clauses_;
  std::size_t times_added_ = 0;  // repeats too
};

}  // namespace

std::vector<std::string> shortfalls(std::span<const Promise> broken,
                                    std::span<const Expectation> expectations,
                                    const scenario::Scenario& scenario,
                                    const analysis::Report& report) {
  ShortfallList list(report);
  for (std::size_t index = 0; index < report.groups.size(); ++index) {
    const auto group = scenario::GroupId::at(index);
    if (!analysis::is_judged(scenario, group)) continue;
    for (const Promise promise : broken) list.add_harm(promise, group);
  }
  for (const Expectation& expectation : expectations) list.add_if_unmet(expectation);
  return std::move(list).clauses();
}

std::string as_sentence(std::string clause) {
  if (!clause.ends_with('.') && !clause.ends_with('?') && !clause.ends_with('!')) clause += '.';
  return analysis::capitalised(std::move(clause));
}

}  // namespace acklab::course
