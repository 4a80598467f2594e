#include "core/scenario/data_labs/batch_reader.hpp"

#include <algorithm>
#include <set>

#include "core/scenario/data_labs/orders.hpp"
#include "core/scenario/limits.hpp"
#include "core/scenario/reading/attachments.hpp"
#include "core/scenario/saved_text.hpp"
#include "core/scenario/script.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::scenario {
namespace {

using text::arg;

void check_range(Date first, Date last, const Location& where) {
  if (last < first)
    refuse(where, "batch.range.backwards", arg("first", spell_date(first)),
           arg("last", spell_date(last)));
  if (last.value - first.value >= limits::dates)
    refuse(where, "batch.limit.dates", arg("limit", limits::dates));
}

// Each item is a date, or a range of them: "2026-01-10..2026-01-12".
std::vector<Date> read_dates(const Entry& entry) {
  const auto date_in = [&](const std::string& text) {
    Date date;
    Binder::store(date, Entry{entry.key, entry.where, Shape::scalar, {text}}.read(types::date()));
    return date;
  };
  if (entry.items.empty()) refuse(entry.where, "batch.range.empty");
  if (std::ssize(entry.items) > limits::dates)
    refuse(entry.where, "batch.limit.dates", arg("limit", limits::dates));
  std::set<Date> dates;
  for (const std::string& item : entry.items) {
    const std::size_t dots = item.find("..");
    const Date first = date_in(item.substr(0, dots));
    const Date last = dots == std::string::npos ? first : date_in(item.substr(dots + 2));
    check_range(first, last, entry.where);
    for (Date date = first; date <= last; ++date.value) dates.insert(date);
    if (std::ssize(dates) > limits::dates)
      refuse(entry.where, "batch.limit.dates", arg("limit", limits::dates));
  }
  return {dates.begin(), dates.end()};
}

std::vector<PlannedRun> read_runs(const std::vector<Table>& tables) {
  check_count(tables, "run", limits::runs);
  std::vector<PlannedRun> runs;
  for (const Table& table : tables) {
    table.allow_only({"at", "dates"});
    const Entry* dates = table.find("dates");
    runs.push_back({table.instant("at").value_or(sim::Instant{}),
                    dates == nullptr ? std::vector<Date>() : read_dates(*dates)});
  }
  return runs;
}

void settle_dates(Resolver& resolver, BatchSettings& batch) {
  const auto settle = [&](Date& date, std::string_view key, Date usual) {
    if (date) return;
    date = usual;
    resolver.derive(key, spell_date(date), "batch.derived.orders");
  };
  const std::vector<Date> dates = dates_of(*batch.orders);
  settle(batch.schedule.first, "schedule.first", dates.front());
  settle(batch.backfill.from, "backfill.from", dates.front());
  settle(batch.backfill.to, "backfill.to", dates.back());
  // A date's scheduled run begins as that date ends.
  settle(batch.job.today, "job.today",
         days_after(batch.schedule.days > 0 ? batch.schedule.first : dates.back(), 1));
  if (batch.backfill.at)
    check_range(batch.backfill.from, batch.backfill.to,
                resolver.where({"backfill.from", "backfill.to", "backfill.at"}));
}

// The line of a value's first word, which in a string of several lines may be a later one.
Location start_of_value(const SourceText& source, Location key) {
  std::string_view rest = source.text;
  for (std::uint32_t line = 1; line < key.line; ++line) rest.remove_prefix(rest.find('\n') + 1);
  rest.remove_prefix(rest.find('=') + 1);
  if (key.line > 0)
    key.line += static_cast<std::uint32_t>(
        std::ranges::count(rest.substr(0, rest.find_first_not_of(" \t\r\n'\"")), '\n'));
  return key;
}

}  // namespace

BatchReader::BatchReader(const SourceText& source, Table& root)
    : source_(&source),
      order_tables_(root.take_tables("order")),
      runs_(read_runs(root.take_tables("run"))),
      attachments_(source.kept) {}

SourceText BatchReader::attach(const std::string& name, const Location& where, Scenario& scenario) {
  auto found = std::ranges::find(attachments_, name, &Attachment::name);
  if (found == attachments_.end())
    found = attachments_.insert(found, find_attachment(*source_, name, where));
  scenario.attachments.push_back(*found);
  return {found->path.empty() ? name : found->path, *found->text};
}

void BatchReader::read_orders(Resolver& resolver, Scenario& scenario) {
  const std::string& name = scenario.batch.source;
  const Location where = resolver.where({"source"});
  const SourceText csv = name.empty() ? SourceText{} : attach(name, where, scenario);
  std::shared_ptr<const Orders>& orders = orders_[name];
  if (!orders) {
    orders = std::make_shared<const Orders>(with_written_orders(
        name.empty() ? course_orders() : read_orders_csv(csv), order_tables_, where));
  }
  scenario.batch.orders = orders;
}

void BatchReader::read_sql(Resolver& resolver, Scenario& scenario) {
  JobSettings& job = scenario.batch.job;
  const Location where = resolver.where({"job.sql"});
  if (names_a_file(job.sql, ".sql")) {
    const SourceText file = attach(job.sql, where, scenario);
    check_is_utf8(file);
    job.sql = with_plain_lines(file.text);
    if (trim(job.sql).empty()) refuse({file.name}, "batch.sql.empty");
    job.sql_where = {file.name, 1};
  } else {
    job.sql_where = start_of_value(*source_, where);
  }
  if (std::ssize(job.sql) > limits::script_bytes)
    refuse(job.sql_where, "script.too_large", arg("limit", limits::script_bytes));
}

void BatchReader::read(Resolver& resolver, Scenario& scenario) {
  BatchSettings& batch = scenario.batch;
  declare(resolver, batch);
  if (batch.job.group_by.empty() || batch.job.group_by.front() != GroupColumn::date) {
    refuse(resolver.where({"job.group_by"}), "batch.needs_date");
  }
  read_orders(resolver, scenario);
  read_sql(resolver, scenario);
  settle_dates(resolver, batch);
  batch.runs = runs_;
  if (batch.runs.empty() && batch.schedule.days == 0) batch.runs.emplace_back();
}

}  // namespace acklab::scenario
