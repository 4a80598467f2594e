#include "app/gui/learn/lesson_player.hpp"

#include <utility>

#include "app/gui/files/scenario_files.hpp"

namespace acklab::gui {
namespace {

using course::Awaited;
using course::TargetKind;

View view_for(const course::Staging& staging) {
  return staging.view == course::StageView::compare ? View::compare : View::explore;
}

}  // namespace

LessonPlayer::LessonPlayer(std::shared_ptr<const course::Lesson> lesson,
                           course::LessonProgress progress, std::function<void()> wake)
    : session_(std::move(wake)), walk_(std::move(lesson), std::move(progress)) {}

const std::string& LessonPlayer::text_on_stage() const {
  return session_.comparison()->draft.source.text;
}

bool LessonPlayer::is_veiled() const {
  if (step().awaits == Awaited::task || step().awaits == Awaited::selection) return false;
  return step().awaits == Awaited::answer || walk_.hides_results();
}

bool LessonPlayer::awaits_fix() const {
  const std::vector<course::Step>& steps = walk_.lesson().steps;
  const bool is_fixed_now = walk_.verdict().standing == course::Standing::met;
  return std::any_of(steps.begin() + (&step() - steps.data()) + (is_fixed_now ? 1 : 0), steps.end(),
                     [](const course::Step& step) { return step.kind == course::StepKind::fix; });
}

bool LessonPlayer::is_changed() const {
  return is_staged() && text_on_stage() != first_text_;
}

bool LessonPlayer::is_away() const {
  if (!is_staged()) return false;
  const LaneRun* wanted = lane(step().staging.lane);
  return session_.view() != view_for(step().staging) ||
         (session_.view() == View::explore && wanted != nullptr && wanted != &session_.explored());
}

const LaneRun* LessonPlayer::lane(course::LaneRef lane) const {
  const Runs& runs = *session_.runs();
  if (!lane.position) return &runs.lane(0);
  const auto& lanes = runs.together->lanes;
  return *lane.position < lanes.size() ? lanes[*lane.position].get() : nullptr;
}

const course::Target* LessonPlayer::target() const {
  const course::Step& now = step();
  if (!now.target) return nullptr;
  const bool is_in_the_coach =
      (now.target->kind == TargetKind::play && now.awaits == Awaited::playing) ||
      (now.target->kind == TargetKind::settings && now.task && !now.task->settings.empty());
  return is_in_the_coach ? nullptr : &*now.target;
}

void LessonPlayer::enter(Phase phase) {
  phase_ = phase;
  judged_.reset();
  failed_tries_.clear();
  session_.dismiss_error();
}

void LessonPlayer::advance() {
  if (is_staged() && walk_.advance()) enter(step().keeps_stage ? Phase::to_keep : Phase::to_open);
}

void LessonPlayer::go_back() {
  if (walk_.go_back()) enter(Phase::to_open);
}

void LessonPlayer::play() {
  Transport& transport = *session_.transport();
  if (!transport.is_playing() && transport.now() >= step().until) transport.seek(step().staging.at);
  transport.toggle();
}

void LessonPlayer::show_me() {
  come_back();
  if (step().awaits == Awaited::selection) return session_.select(step().selects);
  session_.edit([solved = walk_.solved()](const scenario::SourceText&) { return solved; });
}

void LessonPlayer::come_back() {
  if (const LaneRun* wanted = lane(step().staging.lane)) session_.explore_lane(wanted->lane.name);
  session_.show(view_for(step().staging));
}

void LessonPlayer::update(Chrome& chrome) {
  // Nothing here is the user's work, so nothing asks to be saved.
  ScenarioFiles& files = session_.files();
  if (files.question() == ScenarioFiles::Question::save_first) files.discard();

  if (is_staged()) follow_language();
  if (is_staged() && !session_.is_running()) observe();
  if (phase_ == Phase::to_open) open_exhibit();
  if (!is_staged() && !session_.is_running() && session_.runs() != nullptr) arrange(chrome);
  if (is_staged() && !session_.is_running()) judge();
}

void LessonPlayer::open_exhibit() {
  phase_ = Phase::to_arrange;
  scenario::SourceText shown = step().staging.exhibit->shown();
  if (session_.is_running() || session_.runs() == nullptr || session_.can_undo() ||
      session_.can_redo() || text_on_stage() != shown.text) {
    session_.open({.source = std::move(shown)}, sim::Instant{});
  }
}

void LessonPlayer::arrange(Chrome& chrome) {
  const course::Staging& staging = step().staging;
  come_back();
  chrome.turn_to(session_.explored().lab());
  chrome.enlarged = Enlarged::nothing;
  if (staging.tab) chrome.show(*staging.tab);
  const course::TargetKind kind = target() == nullptr ? TargetKind::stage : target()->kind;
  chrome.favours_settings =
      kind == TargetKind::settings || kind == TargetKind::faults ||
      (step().task && (step().task->takes_faults || step().task->takes_actions));

  if (phase_ == Phase::to_arrange) {
    session_.transport()->pause();
    session_.transport()->seek(std::exchange(place_, std::nullopt).value_or(staging.at));
    session_.select({});
  }
  first_text_ = text_on_stage();
  phase_ = Phase::staged;
}

// The names of its lanes change with the language. What the learner has edited stays as it is.
void LessonPlayer::follow_language() {
  if (std::exchange(language_, text::language()) == text::language()) return;
  judged_.reset();
  if (session_.can_undo() || session_.is_editing()) return;
  place_ = session_.transport()->now();
  phase_ = Phase::to_open;
}

void LessonPlayer::judge() {
  if (!step().task || judged_.lock() == session_.runs()->together) return;
  judged_ = session_.runs()->together;
  const LaneRun* tried = lane(step().task->lane);
  if (tried == nullptr) return;
  walk_.consider(tried->lane, tried->run.report);
  const course::Standing standing = walk_.verdict().standing;
  if (standing == course::Standing::unmet || standing == course::Standing::off_limits) {
    failed_tries_.insert(text_on_stage());
  }
}

void LessonPlayer::observe() {
  Transport& transport = *session_.transport();
  const course::Step& left = step();
  if (!walk_.observe({transport.now(), transport.is_at_end(), session_.selected()})) return;
  if (left.awaits == Awaited::playing) {
    transport.pause();
    transport.seek(left.until);
  }
  enter(step().keeps_stage ? Phase::to_keep : Phase::to_open);
}

}  // namespace acklab::gui
