#include "app/gui/files/export_dialog.hpp"

#include <array>
#include <future>
#include <utility>

#include "app/gui/look/fields.hpp"
#include "app/gui/words/event_words.hpp"
#include "app/gui/words/lane_words.hpp"
#include "core/export/page/page.hpp"
#include "core/export/run_file/run_file.hpp"
#include "core/export/web/document.hpp"
#include "core/text/catalogue.hpp"

namespace acklab::gui {
namespace {

using text::arg;
using text::phrase;
using text::say;

std::string lane_label(const LaneRun& lane) {
  return lane.lane.name.empty() ? say("export.dialog.base") : lane.lane.name;
}

std::string refusal_words(exports::CannotDraw::Cause cause) {
  constexpr std::array keys{"export.dialog.too_long", "export.dialog.too_wide",
                            "export.dialog.empty"};
  return say(keys.at(static_cast<std::size_t>(cause)),
             arg("rows", number_words(exports::most_rows_drawn)),
             arg("lifelines", exports::most_lifelines_drawn));
}

const std::string& title_of(const Comparison& comparison) {
  return comparison.base.title.empty() ? comparison.draft.source.name : comparison.base.title;
}

// The formats of `export`, in their order, and then a page and a run file.
constexpr std::size_t page_kind = exports::format_endings.size();
constexpr std::size_t run_file_kind = page_kind + 1;

std::vector<std::string> endings() {
  std::vector<std::string> all(exports::format_endings.begin(), exports::format_endings.end());
  all.emplace_back(exports::page_ending);
  all.emplace_back(exports::run_file_ending);
  return all;
}

void write_page(const std::shared_ptr<const Comparison>& comparison, const std::string& path) {
  std::vector<exports::PlayedLane> lanes;
  for (const auto& lane : comparison->lanes)
    lanes.push_back({lane->lane, lane->run, lane->timeline});
  save_page(lanes, {.path = path,
                    .title = title_of(*comparison),
                    .inputs = {comparison->draft.source, comparison->draft.options}});
}

// `alone` has one lane.
void write_export(const std::shared_ptr<const Comparison>& alone, const exports::Request& request) {
  const LaneRun& shown = *alone->lanes.front();
  if (!has_ending(request.path, exports::run_file_ending)) {
    return export_run(shown.lane.scenario, shown.run, request);
  }
  if (shown.lane.scenario.workload.size() > exports::most_messages_saved) {
    scenario::refuse({file_name_of(request.path)}, "export.dialog.too_many_messages",
                     arg("limit", number_words(exports::most_messages_saved)));
  }
  const exports::RunInputs inputs{alone->draft.source, alone->draft.options, shown.lane.name};
  if (!alone->draft.stored) return save_run_file(request.path, inputs, shown.lane, shown.run);
  // What is saved is this release's own run, whatever made the one that was read.
  save_run_file(request.path, inputs, shown.lane,
                analysis::run(shown.lane.scenario, sim::Keep::trace));
}

}  // namespace

struct ExportDialog::Work {
  std::string path;
  std::future<void> done;
};

ExportDialog::ExportDialog() = default;
ExportDialog::~ExportDialog() = default;

void ExportDialog::begin(const Session& session, const Chrome& chrome) {
  lane_ = session.runs()->find(session.explored().lane.name).value_or(0);
  takes_all_lanes_ = session.view() != View::explore;
  scope_ = Scope::whole;
  theme_ = chrome.theme;
  notice_.clear();
  start_browser(session);
}

void ExportDialog::start_browser(const Session& session) {
  browser_.start({.purpose = FileRequest::Purpose::save,
                  .endings = endings(),
                  .stem = file_stem_for(title_of(*session.comparison())),
                  .kind = browser_.kind()});
}

void ExportDialog::draw(const Canvas& canvas, Session& session, Chrome& chrome,
                        const SequencePanel& panel) {
  take_result(session, chrome.export_open);
  if (work_) chrome.is_waiting = true;
  if (!std::exchange(was_open_, chrome.export_open) && chrome.export_open) begin(session, chrome);
  const Dialog dialog(canvas, "export", phrase("export.dialog.heading"), {64, 44},
                      chrome.export_open);
  if (!dialog) return;
  Rect body = dialog.body();
  if (work_) {
    canvas.text(body, say("export.dialog.writing", arg("name", file_name_of(work_->path))),
                type::lead, canvas.palette().muted, Align::centre);
    return;
  }
  // The scenario may have been reloaded meanwhile.
  lane_ = std::min(lane_, session.runs()->alone.size() - 1);
  draw_kinds(canvas, body);
  draw_choices(canvas, session, chrome, body.take_top(canvas.u(control_height + 0.3F)));
  body.take_top(canvas.u(1));
  if (!notice_.empty()) {
    draw_notice(canvas, body.take_top(canvas.u(3.6F)), has_failed_ ? Icon::warning : Icon::tick,
                notice_, has_failed_ ? Tone::danger : Tone::good);
    body.take_top(canvas.u(1));
  }
  const std::optional<std::string> path = browser_.draw(canvas, body);
  if (!path) return;
  const Runs& runs = *session.runs();
  work_ = std::make_unique<Work>(
      *path, exports::names_a_page(*path)
                 ? std::async(std::launch::async, write_page,
                              takes_all_lanes_ ? runs.together : runs.alone[lane_], *path)
                 : std::async(std::launch::async, write_export, runs.alone[lane_],
                              request_for(*path, session, panel)));
  chrome.is_waiting = true;
}

void ExportDialog::draw_kinds(const Canvas& canvas, Rect& area) {
  const std::vector<std::string> all = endings();
  std::vector<std::string> labels;
  labels.reserve(all.size());
  for (const std::string& ending : all) labels.push_back(say("export.dialog.kind" + ending));
  const Rect row = area.take_top(canvas.u(control_height + 0.3F));
  if (const auto picked = segments(canvas, "export.kind", row, labels, browser_.kind())) {
    browser_.choose_kind(*picked);
  }
  canvas.text(area.take_top(canvas.u(2.6F)), phrase("export.dialog.about" + all[browser_.kind()]),
              type::body, canvas.palette().muted);
}

void ExportDialog::draw_lanes(const Canvas& canvas, const Runs& runs, const Rect& box) {
  const std::size_t count = runs.alone.size();
  const bool offers_all = browser_.kind() == page_kind && runs.together->lanes.size() > 1;
  const auto label_of = [&](std::size_t index) {
    return index == count ? say("export.dialog.all_lanes") : lane_label(runs.lane(index));
  };
  const std::size_t chosen = offers_all && takes_all_lanes_ ? count : lane_;
  const auto picked = dropdown(canvas, "export.lane", box, label_of(chosen),
                               count + (offers_all ? 1 : 0), chosen, label_of);
  if (!picked) return;
  takes_all_lanes_ = *picked == count;
  if (!takes_all_lanes_) lane_ = *picked;
}

void ExportDialog::draw_choices(const Canvas& canvas, const Session& session, const Chrome& chrome,
                                Rect row) {
  if (browser_.kind() <= static_cast<std::size_t>(exports::Format::svg)) {
    const std::array themes{say("export.dialog.light"), say("export.dialog.dark")};
    if (const auto picked = segments(canvas, "export.theme", row.take_right(canvas.u(11)), themes,
                                     static_cast<std::size_t>(theme_))) {
      theme_ = static_cast<Theme>(*picked);
    }
    row.take_right(canvas.u(1));
  }

  const Runs& runs = *session.runs();
  draw_lanes(canvas, runs, row.take_left(canvas.u(17)));
  row.take_left(canvas.u(1));
  if (browser_.kind() == page_kind || browser_.kind() == run_file_kind) return;

  std::vector scopes{Scope::whole};
  std::vector labels{say("export.dialog.whole")};
  if (session.selected()) {
    scopes.push_back(Scope::message);
    labels.push_back(words_about(session.explored(), "export.dialog.message", session.selected()));
  }
  if (session.view() == View::explore && chrome.tab == Tab::sequence &&
      &runs.lane(lane_) == &session.explored()) {
    scopes.push_back(Scope::in_view);
    labels.push_back(say("export.dialog.in_view"));
  }
  if (scopes.size() == 1) {
    scope_ = Scope::whole;
    canvas.text(row, phrase("export.dialog.only_whole"), {Face::regular, type::note.size},
                canvas.palette().muted);
    return;
  }
  const auto chosen = static_cast<std::size_t>(std::ranges::find(scopes, scope_) - scopes.begin());
  const Rect box = row.take_left(canvas.u(10) * static_cast<float>(scopes.size()));
  const std::size_t offered = chosen < scopes.size() ? chosen : 0;
  scope_ = scopes[segments(canvas, "export.scope", box, labels, offered).value_or(offered)];
}

exports::Request ExportDialog::request_for(std::string path, const Session& session,
                                           const SequencePanel& panel) const {
  const Comparison& comparison = *session.runs()->alone[lane_];
  const LaneRun& lane = *comparison.lanes.front();
  exports::Request request{
      .path = std::move(path),
      .title = title_of(comparison),
      .lane = lane.lane.name,
      .theme = theme_,
      .filter = panel.filters().filter_for(*lane.diagram.sequence, session.selected())};
  if (scope_ == Scope::in_view) {
    std::tie(request.filter.from, request.filter.to) = panel.times_in_view();
  } else {
    request.filter.message = scope_ == Scope::message ? session.selected() : scenario::MessageId{};
  }
  return request;
}

void ExportDialog::take_result(Session& session, bool is_open) {
  if (!work_ || work_->done.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return;
  const std::unique_ptr<Work> work = std::move(work_);
  has_failed_ = true;
  try {
    work->done.get();
    has_failed_ = false;
    notice_ = say("export.dialog.saved", arg("path", short_path(work->path)));
    start_browser(session);
  } catch (const exports::CannotDraw& refusal) {
    notice_ = refusal_words(refusal.cause);
  } catch (const scenario::BadInput& error) {
    notice_ = error.what();
  }
  if (has_failed_ && !is_open) session.report(notice_);
}

}  // namespace acklab::gui
