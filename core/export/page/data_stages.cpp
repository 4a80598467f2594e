#include <ranges>

#include <fmt/format.h>

#include "core/analysis/lake/file_words.hpp"
#include "core/analysis/lake/lake_lab.hpp"
#include "core/analysis/words.hpp"
#include "core/export/page/stage.hpp"
#include "core/export/web/paint.hpp"
#include "core/export/words/doings.hpp"
#include "core/export/words/happenings.hpp"
#include "core/export/words/score.hpp"

// The stages of the batch and lake labs.
namespace acklab::exports {
namespace {

using analysis::Cursor;
using analysis::number_words;
using scenario::Role;
using text::arg;
using text::say;

constexpr std::size_t most_lines = 8;
constexpr std::size_t most_files = 120;
constexpr std::size_t most_versions = 5;

Html table_line(const std::string& what, const std::string& amount, const Sign& sign = {}) {
  const bool is_lit = !sign.words.empty();
  return element(is_lit ? toned("div.line.lit", sign.tone) : "div.line",
                 element("span.what", what) + " " + (is_lit ? html_of(sign) : Html()) + " " +
                     element("span.amount", amount));
}

Html more_lines(std::size_t count) {
  return element("span.more", say("batch.stage.more", arg("count", analysis::count_words(count))));
}

std::string dated(scenario::Date date, const std::string& product) {
  return (date ? scenario::spell_date(date) : "") + (product.empty() ? "" : " " + product);
}

Pieces orders_at(const PlayedLane& lane, Cursor cursor) {
  const std::vector<scenario::Order>& all = lane.run.batch->settings.orders->rows;
  const std::span arrived(all.begin(), std::ranges::upper_bound(all, lane.timeline[cursor].time, {},
                                                                &scenario::Order::arrives));
  Pieces pieces;
  for (const scenario::Order& order : arrived.last(std::min(arrived.size(), most_lines))) {
    const bool is_late = order.arrives != sim::Instant{};
    pieces.push_back(
        table_line(dated(order.date, order.product), number_words(order.revenue()),
                   is_late ? Sign{say("batch.stage.late"), Mark::late, Tone::late} : Sign{}));
  }
  if (arrived.size() > most_lines) pieces.push_back(more_lines(arrived.size() - most_lines));
  return pieces;
}

Pieces results_at(const PlayedLane& lane, Cursor cursor) {
  const analysis::BatchRun& batch = *lane.run.batch;
  const bool has_ended = cursor == lane.timeline.end();
  const auto key_of = [&](std::size_t row) {
    return std::tie(batch.rows[row].date, batch.rows[row].product);
  };
  std::vector<std::size_t> rows = batch.rows.newest(cursor, most_lines);
  std::ranges::stable_sort(rows, {}, key_of);
  Pieces pieces;
  for (std::size_t at = 0; at < rows.size(); ++at) {
    const analysis::ResultRow& row = batch.rows[rows[at]];
    const analysis::DateStanding& standing = batch.dates.at(row.date).at(cursor);
    Sign sign;
    if (standing.extra_rows > 0 && at > 0 && key_of(rows[at - 1]) == key_of(rows[at])) {
      sign = sign_of(analysis::AnomalyKind::duplicate);
    } else if (standing.is_short && has_ended) {
      sign = {say("batch.stage.short"), Mark::lost, Tone::danger};
    }
    pieces.push_back(table_line(dated(row.date, row.product), number_words(row.revenue), sign));
  }
  if (const std::size_t unseen = batch.rows.alive_at(cursor) - rows.size(); unseen > 0) {
    pieces.push_back(more_lines(unseen));
    return pieces;
  }
  for (const auto& [date, history] : batch.dates) {
    const analysis::DateStanding& standing = history.at(cursor);
    const auto is_of_date = [&](std::size_t row) { return batch.rows[row].date == date; };
    if ((standing.is_hole || (has_ended && standing.is_short)) && pieces.size() < 2 * most_lines &&
        std::ranges::none_of(rows, is_of_date)) {
      pieces.push_back(
          table_line(dated(date, {}), {}, {say("batch.stage.missing"), Mark::lost, Tone::danger}));
    }
  }
  if (pieces.empty()) pieces.push_back(element("span.more", say("batch.stage.empty")));
  return pieces;
}

// Each is as wide as it is large.
Html file_piece(const lake::File& file, FileState state, std::int64_t largest) {
  const std::string_view name = file_state_names.at(static_cast<std::size_t>(state));
  const std::string rows = analysis::so_many("labs.count.rows", std::ssize(file.parquet->rows));
  const bool is_plain = state == FileState::small || state == FileState::compacted;
  const std::string label = is_plain ? rows
                                     : say("lake.file.label", arg("rows", rows),
                                           arg("state", say(fmt::format("lake.file.{}", name))));
  return element(
      toned(fmt::format("span.file.{}", name), tone_of(state)),
      element("span", symbol(state == FileState::copy ? Mark::duplicate : Mark::none) + label),
      {{"title", file.name + ": " + label},
       {"style", fmt::format("--size:{:.3f}", static_cast<double>(file.parquet->size()) /
                                                  static_cast<double>(largest))}});
}

Html folder_box(Stage& stage, const std::vector<sim::NodeId>& writers) {
  const analysis::LakeRun& lake = *stage.lane().run.lake;
  std::int64_t largest = 1;
  std::int64_t all_bytes = 0;
  for (const lake::File& file : lake.pool.files) {
    largest = std::max(largest, file.parquet->size());
    all_bytes += file.parquet->size();
  }
  // So that many files of one size take a few rows, and not one for every two.
  largest = std::max(largest, all_bytes / 8);
  const Html aside = stage.slot("span.aside", [&](Cursor cursor) {
    const analysis::TableView& listed = lake.listed.at(cursor);
    return Pieces{element("span", analysis::so_many("labs.count.files", listed.files)),
                  element("span", analysis::bytes_words(listed.bytes))};
  });
  const Html files = stage.slot("div.files", [&](Cursor cursor) {
    Pieces pieces;
    std::size_t earlier = 0;
    for (std::size_t index = lake.files.size(); index-- > 0;) {
      const FileState state = state_of(lake, index, cursor);
      if (state == FileState::unwritten) continue;
      if (pieces.size() < most_files) {
        pieces.push_back(file_piece(lake.pool.files[index], state, largest));
      } else if (state != FileState::deleted) {
        ++earlier;
      }
    }
    if (earlier > 0) {
      pieces.push_back(element(
          "span.more", say("explore.stage.earlier", arg("count", analysis::count_words(earlier)))));
    }
    std::ranges::reverse(pieces);
    return pieces;
  });
  return stage.box(say("lake.stage.folder"), aside, files, {}, writers);
}

Pieces versions_at(const analysis::LakeRun& lake, Cursor cursor) {
  const std::size_t count = lake.versions_at(cursor);
  Pieces pieces;
  for (std::size_t version = count - std::min(count, most_versions); version < count; ++version) {
    pieces.push_back(
        element("div.line.lit.accent",
                element("b.what", say("lake.stage.version", arg("number", version))) + " " +
                    element("span.amount",
                            analysis::commit_words(lake.pool[lake.versions[version].commit]))));
  }
  return pieces;
}

// What a reader of each kind would get now, and then what the scenario's own reads got.
Pieces readings_at(const analysis::LakeRun& lake, Cursor cursor) {
  Pieces pieces;
  const auto add = [&](const std::string& label, const analysis::TableView& view) {
    pieces.push_back(table_line(
        label, view.missing_files > 0 ? say("lake.stage.fails") : number_words(view.rows),
        sign_of(view)));
  };
  add(say("lake.stage.by_listing"), lake.listed.at(cursor));
  if (lake.settings.table.log) add(say("lake.stage.by_log"), lake.logged.at(cursor));
  const std::span begun(lake.reads.begin(), std::ranges::upper_bound(lake.reads, cursor, {},
                                                                     &analysis::ReadMade::started));
  for (const analysis::ReadMade& read : begun.last(std::min(begun.size(), most_lines))) {
    const std::string label = analysis::read_label(lake.pool[read.task]);
    if (cursor < read.ended) {
      pieces.push_back(
          table_line(label, {}, {say("lake.stage.reading"), Mark::delayed, Tone::accent}));
    } else if (read.has_failed) {
      pieces.push_back(table_line(label, {}, sign_of(analysis::AnomalyKind::failed)));
    } else {
      add(label, read.seen);
    }
  }
  return pieces;
}

}  // namespace

Html batch_stage(Stage stage) {
  const PlayedLane& lane = stage.lane();
  const scenario::Cast& cast = lane.run.topology.cast;
  std::vector<sim::NodeId> workers = cast.nodes_of(Role::job);
  sim::NodeId last = workers.front();
  for (const analysis::TrySpan& span : lane.run.batch->tries) last = std::max(last, span.worker);
  std::erase_if(workers, [&](sim::NodeId worker) { return worker > last; });

  Html columns = narrow_column(stage.stations(cast.nodes_of(Role::orchestrator)));
  columns += narrow_column(stage.stations(workers));
  columns += near_column(stage.box(
      "orders", {}, stage.slot("div.lines", [&](Cursor cursor) { return orders_at(lane, cursor); }),
      {}, workers));
  const BoxId orders = stage.last_box();
  columns += near_column(
      stage.box(std::string(batch::result_table), element("span.aside", say("batch.stage.as_read")),
                stage.slot("div.lines", [&](Cursor cursor) { return results_at(lane, cursor); })));
  stage.add_wire(orders, stage.last_box());
  return stage.finish(columns);
}

Html lake_stage(Stage stage) {
  const analysis::LakeRun& lake = *stage.lane().run.lake;
  const scenario::Cast& cast = stage.lane().run.topology.cast;
  Html stations;
  std::vector<sim::NodeId> writers;
  for (const Role role : {Role::writer, Role::compactor, Role::cleaner}) {
    stations += stage.stations(cast.nodes_of(role));
    std::ranges::copy(cast.nodes_of(role), std::back_inserter(writers));
  }
  Html columns = narrow_column(stations);
  BoxId log;
  if (lake.settings.table.log) {
    columns += narrow_column(
        stage.box(say("lake.stage.log"), {},
                  stage.slot("div.lines", [&](Cursor cursor) { return versions_at(lake, cursor); }),
                  cast.nodes_of(Role::log), std::exchange(writers, {})));
    log = stage.last_box();
  }
  columns += near_column(folder_box(stage, writers));
  const BoxId folder = stage.last_box();
  if (log) stage.add_wire(log, folder);
  columns += near_column(
      stage.box(say("lake.stage.readers"), {},
                stage.slot("div.lines", [&](Cursor cursor) { return readings_at(lake, cursor); })));
  stage.add_wire(folder, stage.last_box());
  return stage.finish(columns);
}

}  // namespace acklab::exports
