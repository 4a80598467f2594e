#include "tests/soak/random_case.hpp"

#include <algorithm>

#include "core/analysis/run.hpp"
#include "core/scenario/editing/edits.hpp"
#include "core/scenario/fault_text.hpp"
#include "core/scenario/library.hpp"
#include "core/scenario/settings/table.hpp"
#include "tests/core/analysis/random_scenario.hpp"

namespace acklab::testing {
namespace {

using exports::RunInputs;
using scenario::ValueKind;

template <typename Range>
const auto& any_of(Dice& dice, const Range& range) {
  return *std::next(range.begin(), dice.below(std::size(range)));
}

std::string value_for(const scenario::ValueType& type, Dice& dice) {
  if (!type.nothing.empty() && dice.one_in(6)) return std::string(type.nothing);
  if (!type.choices.empty()) return std::string(any_of(dice, type.choices).name);
  switch (type.kind) {
    case ValueKind::flag:
      return dice.pick({"true", "false"});
    case ValueKind::number:
      return std::to_string(dice.one_in(8) ? type.most : type.least + dice.below(4));
    case ValueKind::vendor_time:
      return dice.pick({"0", "1", "7", "1000", "2147483647", "9223372036854775807"});
    case ValueKind::date:
      return dice.pick({"1970-01-01", "2026-01-09", "2026-01-12", "2199-12-31"});
    default:
      return dice.pick({"0s", "1us", "3ms", "1.5s", "7m", "25h", "3650d"});
  }
}

// It is valid, since SQL is not refused until it is run.
std::string random_sql(Dice& dice) {
  const std::string insert =
      "INSERT INTO daily_revenue (date, revenue) SELECT date, sum(qty * price) FROM orders";
  return dice.pick({"", "DELETE FROM daily_revenue WHERE date = :date; ",
                    "CREATE TEMP TABLE luck AS SELECT random(), date('now'); "}) +
         insert + dice.pick({" WHERE date = :date GROUP BY date", " GROUP BY date"});
}

// Large runs take long, and are the benchmark's.
bool is_small(const scenario::Scenario& scenario) {
  return scenario.workload.size() <= 60 && scenario.batch.schedule.days <= 40 &&
         scenario.batch.job.look_back <= 40 &&
         (scenario.lab != scenario::Lab::lake ||
          (scenario.lake.all_rows() <= 2000 &&
           scenario.lake.files + scenario.lake.writer.batches <= 60));
}

scenario::Lane lane_of(const RunInputs& inputs) {
  scenario::ScenarioFile file = load(inputs.source, inputs.options);
  const auto named = std::ranges::find(file.lanes, inputs.lane, &scenario::Lane::name);
  return std::move(named == file.lanes.end() ? file.base : *named);
}

// The bundled scenarios, and some that are near errors which chance alone would not find.
std::vector<scenario::SourceText> starting_scenarios() {
  std::vector<scenario::SourceText> sources = scenario::bundled_scenarios();
  for (const char* name : {"shrinks-after-append.toml", "two-owners.toml"}) {
    sources.push_back(
        scenario::read_source(ACKLAB_SOURCE_DIR "/tests/soak/starts/" + std::string(name)));
  }
  return sources;
}

const std::vector<RunInputs>& starting_lanes() {
  static const std::vector<RunInputs> lanes = [] {
    std::vector<RunInputs> all;
    for (const scenario::SourceText& source : starting_scenarios()) {
      for (const scenario::Lane& lane : load(source).lanes) {
        if (is_small(lane.scenario)) all.push_back({source, {}, lane.name});
      }
    }
    return all;
  }();
  return lanes;
}

// Leaves out a change that is refused, or that makes the run large.
void try_change(RunInputs& inputs, const RunInputs& changed) {
  try {
    if (is_small(scenario_of(changed))) inputs = changed;
  } catch (const scenario::BadInput&) {
    return;
  }
}

void push_a_setting(RunInputs& inputs, const scenario::Lane& lane, Dice& dice) {
  const std::string& key = any_of(dice, lane.settings).key;
  const scenario::Setting* setting = scenario::find_setting(key);
  if (setting == nullptr || key == "lab") return;
  RunInputs changed = inputs;
  changed.options.overrides.push_back(
      key + "=" + (key == "job.sql" ? random_sql(dice) : value_for(setting->type, dice)));
  try_change(inputs, changed);
}

// Calls in any order, so most are wrong, and some break the API's rules.
std::string random_script(Dice& dice) {
  const std::string effect =
      dice.pick({"db.exec('INSERT INTO payments VALUES (?, ?, ?)', msg.id, msg.key, msg.amount)",
                 "gateway.charge(msg, 'order-' .. msg.id)", "gateway.charge(msg, uuid())",
                 "gateway.charge(msg, string.rep('k', 250 + msg.id))", "publish(msg)"});
  const bool is_atomic = dice.one_in(2);
  std::string script = "function handle(msg)\n";
  if (is_atomic) script += "db.begin()\n";
  for (std::uint32_t left = 1 + dice.below(4); left > 0; --left) {
    script += dice.pick(
        {effect, effect, "ack()", "db.query('SELECT * FROM payments')",
         "db.exec('INSERT OR IGNORE INTO processed_messages (message_id) VALUES (?)', msg.id)",
         "pcall(db.exec, 'INSERT INTO processed_messages (message_id) VALUES (?)', msg.id)",
         "db.exec('DELETE FROM processed_messages WHERE at_us < ?', now())",
         "if msg.id == 2 and msg.attempt == 1 then fail('no') end"});
    script += '\n';
  }
  if (is_atomic) script += dice.pick({"db.commit()\n", "db.commit()\n", "db.rollback()\n", ""});
  return script + "end\n";
}

void give_a_script(RunInputs& inputs, Dice& dice) {
  RunInputs changed = inputs;
  changed.source.kept.push_back(
      {"random.lua", std::make_shared<const std::string>(random_script(dice))});
  changed.options.overrides.emplace_back(
      dice.pick({"consumer.handler=random.lua", "consumer.handler=random.lua",
                 "consumer.first.handler=random.lua"}));
  try_change(inputs, changed);
}

void strike_a_point(RunInputs& inputs, Dice& dice) {
  const analysis::Run run = analysis::run(scenario_of(inputs), sim::Keep::points);
  if (run.points.empty() || run.report.status == analysis::Status::limit) return;
  const sim::ReachedPoint& reached = any_of(dice, run.points);
  std::vector<scenario::VerbInfo> verbs;
  std::ranges::copy_if(scenario::all_verbs, std::back_inserter(verbs), [&](const auto& info) {
    return scenario::can_strike(info.verb, reached.point.site);
  });
  if (verbs.empty()) return;
  const scenario::VerbInfo& verb = any_of(dice, verbs);
  sim::Fault fault{.verb = verb.verb,
                   .site = reached.point.site,
                   .target = run.topology.cast.roster[reached.node].name,
                   .subject = reached.point.subject,
                   .attempts = {reached.point.attempt}};
  constexpr std::array lengths{sim::Duration{1}, sim::seconds(2), sim::seconds(50),
                               sim::minutes(11), scenario::limits::time};
  if (!verb.duration_key.empty()) fault.duration = any_of(dice, lengths);
  if (dice.one_in(25)) {
    fault.subject = {};
    fault.attempts = {};
    fault.chance = sim::Chance{sim::Chance::certain};
  }
  RunInputs changed = inputs;
  changed.source.text += "\n" + scenario::to_toml(fault);
  try_change(inputs, changed);
}

}  // namespace

scenario::Scenario scenario_of(const RunInputs& inputs) {
  return lane_of(inputs).scenario;
}

RunInputs random_case(std::uint64_t seed) {
  Dice dice(~seed);
  RunInputs inputs = any_of(dice, starting_lanes());
  if (seed % 2 == 0) {
    const Temper temper = dice.one_in(10) ? Temper::transactional : Temper::anything;
    inputs = {{"random.toml", random_scenario(seed, temper) + "[[lane]]\nname = 'only'\n"}};
  }
  if (dice.one_in(8)) give_a_script(inputs, dice);
  const scenario::Lane lane = lane_of(inputs);
  for (std::uint32_t left = dice.below(4); left > 0; --left) push_a_setting(inputs, lane, dice);
  for (std::uint32_t left = dice.below(3); left > 0; --left) strike_a_point(inputs, dice);
  return inputs;
}

}  // namespace acklab::testing
