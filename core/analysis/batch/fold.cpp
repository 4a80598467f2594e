#include <algorithm>
#include <cmath>
#include <set>

#include "core/analysis/batch/batch_run.hpp"
#include "core/batch/script.hpp"
#include "core/scenario/limits.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::analysis {
namespace {

using batch::Event;

// A user's SQL may put anything in a cell, and sums of cells must not overflow.
constexpr std::int64_t largest_sum = std::int64_t{1} << 61;

std::int64_t bounded(std::int64_t number) {
  return std::clamp(number, -largest_sum, largest_sum);
}

void add_to_sum(std::int64_t& sum, std::int64_t number) {
  sum = bounded(sum + number);
}

std::int64_t number_in(const store::Cell& cell) {
  if (const auto* whole = std::get_if<std::int64_t>(&cell)) return bounded(*whole);
  const auto* real = std::get_if<double>(&cell);
  return real == nullptr ? 0 : bounded(std::llround(std::clamp(*real, -4e18, 4e18)));
}

struct Sum {
  std::int64_t orders = 0;
  Money revenue = 0;
};

struct Partition {
  std::map<std::string, Sum> truth;  // by product, if the job groups by that
  std::set<std::size_t> rows;
  bool had_rows = false;
};

class BatchFolder {
 public:
  BatchFolder(BatchRun& out, std::span<const sim::Record> trace) : out_(out), trace_(trace) {}

  void fold() {
    for (const scenario::Order& order : out_.settings.orders->rows) {
      if (order.arrives == sim::Instant{}) admit(order);
    }
    publish();
    for (const sim::Record& record : trace_) {
      if (record.kind == sim::EngineEvent::node_crashed) end_tries_on(record.node);
      if (record.kind.number() >= sim::first_lab_event) take(record);
      ++now_.value;
    }
    if (tally_.holes > 0) out_.hole_time = out_.hole_time + (trace_.back().time - published_);
    out_.rows.seal();
  }

 private:
  void admit(const scenario::Order& order) {
    Sum& sum =
        partitions_[order.date].truth[out_.settings.job.groups_by_product() ? order.product : ""];
    ++sum.orders;
    sum.revenue += order.revenue();
    tally_.truth += order.revenue();
    touched_.insert(order.date);
  }

  void end_tries_on(sim::NodeId worker) {
    for (TrySpan& span : out_.tries) {
      if (span.worker == worker && span.started && !span.ended) span.ended = now_;
    }
  }

  void take(const sim::Record& record) {
    const auto span = [&]() -> TrySpan& { return out_.tries.at(record.item); };
    switch (record.kind.as<Event>()) {
      case Event::order_arrived:
        admit(out_.settings.orders->rows.at(record.item));
        return publish();
      case Event::run_created:
        return out_.runs.push_back(now_);
      case Event::try_sent:
        return out_.tries.push_back({record.peer, now_});
      case Event::try_started:
        span().started = now_;
        return;
      case Event::try_finished:
      case Event::statement_failed:
        span().ended = now_;
        return;
      case Event::try_succeeded:
      case Event::try_reported_failed:
      case Event::try_died:
      case Event::try_timed_out:
        span().settled = now_;
        return;
      case Event::run_failed:
        ++tally_.failed_runs;
        return publish();
      case Event::source_read:
        summary_ = {};
        return;
      case Event::rows_written:
        summary_.only_deletes = false;
        return;
      case Event::row_added:
        return add_row(record);
      case Event::row_removed:
        return remove_row(record);
      case Event::committed:
        span().commits.push_back(now_);
        out_.commits[now_] = summary_;
        for (const std::size_t row : std::exchange(uncommitted_, {})) out_.rows[row].commit = now_;
        tally_.rewritten += record.value;
        return publish();
      default:
        return;
    }
  }

  void count(const ResultRow& row, std::int64_t sign) {
    tally_.rows += sign;
    add_to_sum(tally_.orders, sign * row.orders);
    add_to_sum(tally_.revenue, sign * row.revenue);
    touched_.insert(row.date);
  }

  void add_row(const sim::Record& record) {
    ResultRow row{batch::RowId::at(static_cast<std::size_t>(record.value)), {record.item}, now_};
    const batch::RowImage& image = out_.pool[row.image];
    const batch::TableShape& shape = out_.pool[image.shape];
    ++summary_.added;
    if (scenario::lower_case(shape.name) != batch::result_table) return;
    for (std::size_t column = 0; column < shape.columns.size(); ++column) {
      const std::string name = scenario::lower_case(shape.columns[column]);
      const store::Cell& cell = image.cells.at(column);
      if (name == "date") row.date = scenario::parse_date(store::text_of(cell)).value_or(Date{});
      if (name == "product") row.product = store::text_of(cell);
      if (name == "orders") row.orders = number_in(cell);
      if (name == "revenue") row.revenue = number_in(cell);
    }
    count(row, 1);
    const std::size_t index = out_.rows.add(now_, row);
    partitions_[row.date].rows.insert(index);
    alive_[row.image] = index;
    uncommitted_.push_back(index);
  }

  void remove_row(const sim::Record& record) {
    ++summary_.removed;
    const auto found = alive_.find(batch::RowId::at(static_cast<std::size_t>(record.value)));
    if (found == alive_.end()) return;
    const ResultRow& row = out_.rows[found->second];
    count(row, -1);
    partitions_[row.date].rows.erase(found->second);
    out_.rows.end_one(found->second, now_);
    alive_.erase(found);
  }

  // The lab's own job writes one row a group, so a second is a duplicate whatever else is missing.
  DateStanding by_rows(const Partition& partition) const {
    DateStanding standing;
    std::map<std::string, Sum> fullest;
    for (const std::size_t index : partition.rows) {
      const ResultRow& row = out_.rows[index];
      Sum extra{row.orders, row.revenue};
      const auto [best, is_first] = fullest.try_emplace(row.product, extra);
      if (is_first) continue;
      if (extra.orders > best->second.orders) std::swap(extra, best->second);
      ++standing.extra_rows;
      add_to_sum(standing.over, extra.revenue);
    }
    for (const auto& [product, truth] : partition.truth) {
      standing.is_short = standing.is_short || fullest[product].orders < truth.orders;
      add_to_sum(standing.under, truth.revenue - fullest[product].revenue);
    }
    return standing;
  }

  // A user's may spread a date over any rows, so only their sum can be judged.
  DateStanding by_sum(const Partition& partition) const {
    Money truth = 0;
    Money written = 0;
    std::set<std::string> products;
    for (const auto& entry : partition.truth) truth += entry.second.revenue;
    for (const std::size_t index : partition.rows) {
      add_to_sum(written, out_.rows[index].revenue);
      products.insert(out_.rows[index].product);
    }
    if (written == truth) return {};
    if ((written < truth) == (truth >= 0))
      return {.under = bounded(truth - written), .is_short = true};
    return {std::max<std::int64_t>(std::ssize(partition.rows) - std::ssize(products), 1),
            bounded(written - truth)};
  }

  void publish() {
    const sim::Instant time = trace_[now_.value].time;
    if (tally_.holes > 0) out_.hole_time = out_.hole_time + (time - published_);
    published_ = time;
    for (const Date date : std::exchange(touched_, {})) {
      Partition& partition = partitions_[date];
      DateStanding standing =
          out_.settings.job.sql.empty() ? by_rows(partition) : by_sum(partition);
      // A refund that is missed leaves too much, and one that is repeated too little.
      if (standing.under < 0) add_to_sum(standing.over, -std::exchange(standing.under, 0));
      if (standing.over < 0) add_to_sum(standing.under, -std::exchange(standing.over, 0));
      standing.is_hole = partition.had_rows && partition.rows.empty() && standing.is_short;
      partition.had_rows = partition.had_rows || !partition.rows.empty();
      const DateStanding before = out_.dates[date].latest();
      add_to_sum(tally_.over, standing.over - before.over);
      add_to_sum(tally_.under, standing.under - before.under);
      tally_.extra_rows += standing.extra_rows - before.extra_rows;
      tally_.holes += static_cast<int>(standing.is_hole) - static_cast<int>(before.is_hole);
      out_.dates[date].set(now_, standing);
      out_.last_change[date] = now_;
    }
    out_.tally.set(now_, tally_);
    const auto plot = [time](Series& series, Money value) {
      if (series.empty() || series.back().value != value) series.push_back({time, value});
    };
    plot(out_.revenue, tally_.revenue);
    plot(out_.truth, tally_.truth);
  }

  BatchRun& out_;
  std::span<const sim::Record> trace_;
  sim::RecordId now_{0};
  sim::Instant published_;
  BatchTally tally_;
  CommitSummary summary_;
  std::map<Date, Partition> partitions_;
  std::set<Date> touched_;
  std::map<batch::RowId, std::size_t> alive_;
  std::vector<std::size_t> uncommitted_;
};

}  // namespace

bool BatchRun::covers(batch::RunId run, Date date) const {
  const std::vector<Date>& asked = pool[run].dates;
  return !is_by_date || asked.empty() || std::ranges::binary_search(asked, date) ||
         (date < asked.front() && asked.front().value - date.value <= settings.job.look_back);
}

BatchRun fold_batch(const scenario::BatchSettings& settings, batch::Pool pool,
                    std::span<const sim::Record> trace) {
  BatchRun run{.settings = settings,
               .pool = std::move(pool),
               .is_by_date = batch::script_of(settings.job).is_by_date};
  BatchFolder(run, trace).fold();
  return run;
}

}  // namespace acklab::analysis
