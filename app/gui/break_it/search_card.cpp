#include "app/gui/break_it/search_card.hpp"

#include <algorithm>
#include <mutex>

#include "app/gui/editor/setting_control.hpp"
#include "app/gui/look/fields.hpp"
#include "core/analysis/parallel.hpp"
#include "core/analysis/search/search_words.hpp"
#include "core/analysis/sweep/shrink.hpp"
#include "core/analysis/words.hpp"
#include "core/scenario/fault_text.hpp"
#include "core/scenario/settings/presets.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::gui {
namespace {

using analysis::SearchResult;
using analysis::Verdict;
using text::arg;
using text::phrase;
using text::say;

constexpr std::uint32_t most_faults_offered = 4;

// In units.
constexpr float question_width = 25;
constexpr float question_label_width = 7.2F;
constexpr float plan_width = 24;
constexpr float verdict_badge = 3;

std::string promise_words(const scenario::Scenario& scenario) {
  return say(scenario.promises.empty() ? "break_it.search.no_promise" : "break_it.search.promise",
             arg("promises", analysis::promise_list(scenario.promises)));
}

void draw_verdict(const Canvas& canvas, const SearchResult& result, Rect area) {
  const auto [icon, tone] = [&]() -> std::pair<Icon, Tone> {
    if (result.verdict == Verdict::broken) return {Icon::bolt, Tone::danger};
    if (result.verdict == Verdict::holds) return {Icon::tick, Tone::good};
    return {Icon::warning, Tone::duplicate};
  }();
  const Rect margin = area.take_left(canvas.u(verdict_badge + 1));
  const std::string verdict = verdict_words(result);
  const std::string bounds = scenario::join(bounds_words(result), " ");
  constexpr Type headline_type{Face::bold, 1.3F};
  constexpr Type bounds_type{Face::regular, 1.0F};
  const float headline =
      std::min(canvas.height_of(verdict, headline_type, area.width()), area.height() / 2);
  const float gap = canvas.u(0.4F);
  area = area.with_height(std::min(
      area.height(), headline + gap + canvas.height_of(bounds, bounds_type, area.width())));

  const Rect badge = Rect::around({margin.left + canvas.u(verdict_badge / 2), area.centre().y},
                                  ImVec2(verdict_badge, verdict_badge) * canvas.u(1));
  canvas.fill(badge, canvas.tint(tone), verdict_badge / 2);
  draw_icon(icon, badge.centre(), canvas.u(1.5F), canvas.strong(tone));
  canvas.paragraph(area.take_top(headline), verdict, headline_type, canvas.strong(tone));
  area.take_top(gap);
  canvas.paragraph(area, bounds, bounds_type, canvas.palette().muted);
}

// Returns true if its button is pressed.
bool draw_plan(const Canvas& canvas, const std::vector<sim::Fault>& plan, bool replaces,
               Rect area) {
  const float gap = canvas.u(0.3F);
  const auto count = static_cast<float>(plan.size());
  const float button = canvas.u(control_height);
  const float step = std::min(button + gap, (area.height() - button - gap) / std::max(count, 1.0F));
  area = area.with_height(step * count + gap + button);
  for (const sim::Fault& fault : plan) {
    const Rect chip = area.take_top(step).take_top(step - gap);
    canvas.fill(chip, canvas.tint(Tone::danger), 0.45F);
    Rect inside = chip.inset(canvas.u(0.7F), 0);
    draw_icon(Icon::cross, inside.take_left(canvas.u(0.9F)).centre(), canvas.u(0.85F),
              canvas.strong(Tone::danger));
    inside.take_left(canvas.u(0.5F));
    canvas.text(inside, scenario::describe(fault), type::control, canvas.palette().ink);
  }
  return press(canvas, area.take_bottom(button),
               {.id = "break.open",
                .label = phrase("break_it.search.open"),
                .icon = Icon::play,
                .hint = plan.empty() ? ""
                                     : phrase(replaces ? "break_it.search.replace_hint"
                                                       : "break_it.search.add_hint"),
                .emphasis = Emphasis::primary});
}

}  // namespace

struct SearchCard::Progress {
  std::mutex mutex;
  analysis::SearchProgress latest;
};

void SearchCard::start(const Session& session) {
  lane_ = session.explored().lane.name;
  progress_ = std::make_shared<Progress>();
  errand_.start([explored = session.share_explored(), most_faults = most_faults_, own = own_,
                 progress = progress_](const Watcher& watch) {
    const auto goes_on = [&](const analysis::SearchProgress& now) {
      const std::scoped_lock lock(progress->mutex);
      progress->latest = now;
      return watch(static_cast<float>(now.tried) / std::max(static_cast<float>(now.plans), 1.0F));
    };
    const scenario::Scenario& scenario = explored->lanes.front()->lane.scenario;
    return analysis::search(
        own == OwnFaults::kept ? scenario : analysis::sweep::without_faults(scenario),
        {.most_faults = most_faults, .jobs = analysis::all_cores(), .watch = goes_on});
  });
}

void SearchCard::draw_question(const Canvas& canvas, Session& session, Rect area) {
  const auto labelled_row = [&](std::string_view label) {
    Rect row = area.take_bottom(canvas.u(control_height));
    area.take_bottom(canvas.u(0.4F));
    canvas.text(row.take_left(canvas.u(question_label_width)), label, type::body,
                canvas.palette().ink);
    return row;
  };
  const bool has_own = has_own_faults(session);
  const Rect own_box = has_own ? labelled_row(phrase("break_it.search.own")) : Rect{};
  const Rect faults_box = labelled_row(phrase("break_it.search.faults"));
  const Rect lane_box = labelled_row(phrase("break_it.search.lane"));

  draw_lane_picker(canvas, session, lane_box, "break.lane", "break_it.base");
  std::vector<std::string> counts;
  for (std::uint32_t count = 1; count <= most_faults_offered; ++count) {
    counts.push_back(std::to_string(count));
  }
  if (const auto picked = segments(canvas, "break.faults", faults_box, counts, most_faults_ - 1)) {
    most_faults_ = static_cast<std::uint32_t>(*picked) + 1;
    errand_.forget();
  }
  if (has_own && choose_own_faults(canvas, "break.own", own_box, own_)) errand_.forget();
  draw_card_heading(canvas, area.take_top(canvas.u(1.8F)), phrase("break_it.search.heading"));
  if (has_own) return;  // there is no room, and the verdict names the promise
  canvas.text(area.take_top(canvas.u(1.4F)), promise_words(session.explored().lane.scenario),
              {Face::regular, 0.95F}, canvas.palette().muted);
}

void SearchCard::draw(const Canvas& canvas, Session& session, Rect area) {
  draw_question(canvas, session,
                area.take_left(std::min(canvas.u(question_width), area.width() * 0.33F)));
  const Rect rule = area.take_left(canvas.u(3));
  canvas.line({rule.centre().x, rule.top}, {rule.centre().x, rule.bottom}, canvas.palette().border,
              0);
  if (!errand_.is_started() || lane_ != session.explored().lane.name) start(session);
  errand_.update();

  const SearchResult* result = errand_.result();
  if (errand_.is_busy()) {
    std::unique_lock lock(progress_->mutex);
    const analysis::SearchProgress progress = progress_->latest;
    lock.unlock();
    const std::string words =
        progress.faults == 0 ? say("break_it.search.doing") : progress_words(progress);
    if (draw_wait(canvas, "break", area, words, errand_.progress())) errand_.cancel();
    return;
  }
  if (result == nullptr) {
    if (draw_unfinished(canvas, "break", area, errand_.error())) start(session);
    return;
  }
  const bool is_broken = result->verdict == Verdict::broken;
  const bool was_cancelled = result->shortfall == analysis::Shortfall::cancelled;
  Rect side;
  if (is_broken || was_cancelled) {
    const float wanted = canvas.u(is_broken && !result->plan.empty() ? plan_width : 12);
    side = area.take_right(std::min(wanted, area.width() * 0.45F));
    area.take_right(canvas.u(1.2F));
  }
  draw_verdict(canvas, *result, area);
  if (is_broken) {
    const bool replaces = own_ == OwnFaults::left_out && has_own_faults(session);
    if (draw_plan(canvas, result->plan, replaces, side)) {
      open_in_explore(session, lane_, result->plan, own_);
    }
  } else if (was_cancelled &&
             press_at_right(canvas, side,
                            {.id = "break.again", .label = phrase("break_it.again")})) {
    start(session);
  }
}

}  // namespace acklab::gui
