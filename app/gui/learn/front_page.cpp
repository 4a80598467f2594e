#include "app/gui/learn/front_page.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "app/gui/learn/glossary_view.hpp"
#include "app/gui/look/fields.hpp"
#include "core/text/catalogue.hpp"

namespace acklab::gui {
namespace {

using course::LessonEntry;
using text::arg;
using text::phrase;
using text::say;

// In units.
constexpr float welcome_width = 29;
constexpr float least_tile_width = 27;
constexpr float tile_gap = 0.6F;
constexpr float tile_padding = 0.7F;
constexpr float tile_badge_width = 4.2F;

enum class Mark : std::uint8_t { ahead, current, done };

// A lesson or a challenge in a list.
struct Tile {
  std::string id;
  std::size_t number = 0;
  std::string title;
  std::string note;
  Mark mark{};
  std::function<void()> open;
};

void draw_tile_badge(const Canvas& canvas, const Rect& room, const Tile& tile) {
  const Rect disc = Rect::around(room.centre(), ImVec2(2.4F, 2.4F) * canvas.u(1));
  const Palette& palette = canvas.palette();
  if (tile.mark == Mark::done) {
    canvas.fill(disc, canvas.strong(Tone::good), 1.2F);
    return draw_icon(Icon::tick, disc.centre(), canvas.u(1.25F), palette.on_strong);
  }
  const bool is_current = tile.mark == Mark::current;
  canvas.fill(disc, is_current ? canvas.strong(Tone::accent) : canvas.tint(Tone::neutral), 1.2F);
  canvas.text(disc, std::to_string(tile.number), type::strong,
              is_current ? palette.on_strong : palette.muted, Align::centre);
}

void draw_course_tile(const Canvas& canvas, const Tile& tile, const Stack& words, Rect box) {
  const Touch state = touch(canvas, tile.id, box);
  canvas.panel(box, canvas.palette().card, 0.75F);
  if (state.hovered || tile.mark == Mark::current) {
    canvas.outline(box, canvas.strong(Tone::accent), 0.75F, state.hovered ? 0.14F : 0.08F);
  }
  draw_tile_badge(canvas, box.take_left(canvas.u(tile_badge_width)), tile);
  words.draw(box.with_height(words.height()).min());
  if (state.clicked) tile.open();
}

void add_tiles(Stack& list, const std::vector<Tile>& tiles, Wishes& wishes) {
  const Canvas& canvas = list.canvas();
  const float gap = canvas.u(tile_gap);
  const auto columns = static_cast<std::size_t>(
      std::max(1.0F, (list.width() + gap) / (canvas.u(least_tile_width) + gap)));
  const float width = (list.width() + gap) / static_cast<float>(columns) - gap;
  for (std::size_t first = 0; first < tiles.size(); first += columns) {
    std::vector<std::pair<Tile, Stack>> row;
    float height = canvas.u(2.9F);
    for (const Tile& tile :
         std::span(tiles).subspan(first, std::min(columns, tiles.size() - first))) {
      Stack words(canvas, width - canvas.u(tile_badge_width + tile_padding), wishes);
      words.text(plain_spans(tile.title), {Face::medium, 1.2F}, canvas.palette().ink);
      words.text(plain_spans(tile.note), {Face::regular, 0.98F}, canvas.palette().muted);
      height = std::max(height, words.height());
      row.emplace_back(tile, std::move(words));
    }
    list.add(height + canvas.u(2 * tile_padding), [=, &canvas, row = std::move(row)](Rect box) {
      for (const auto& [tile, words] : row) {
        draw_course_tile(canvas, tile, words, box.take_left(width + gap).take_left(width));
      }
    });
    list.gap(tile_gap);
  }
}

void add_problem(Stack& list, const std::string& heading, const std::string& problem) {
  list.notice(Icon::warning, say("learn.front." + heading), plain_spans(problem), type::body,
              Tone::duplicate);
  list.gap(tile_gap);
}

std::string step_words(const LessonEntry& entry, const course::LessonProgress& done) {
  if (done.step == 0) return say("learn.front.steps", arg("count", entry.steps));
  return say("learn.front.at_step", arg("number", std::min(done.step + 1, entry.steps)),
             arg("count", entry.steps));
}

// The sentence to remember would give a lesson away, so it shows only afterwards.
Tile tile_for(const LessonEntry& entry, const Syllabus& syllabus, bool is_next, Wishes& wishes) {
  const course::LessonProgress done = syllabus.progress.lesson(entry.name);
  const Mark unfinished = is_next ? Mark::current : Mark::ahead;
  return {"lesson.open." + entry.name,
          syllabus.number_of(entry),
          entry.title.plain(),
          done.is_finished ? entry.takeaway.plain() : step_words(entry, done),
          done.is_finished ? Mark::done : unfinished,
          [&] { wishes.lesson = entry.name; }};
}

std::string part_of(const LessonEntry& entry) {
  if (entry.is_bundled) return entry.part.plain();
  return say(entry.part.empty() ? "learn.front.own" : "learn.front.own_part",
             arg("part", entry.part.plain()));
}

void add_part_heading(Stack& list, const std::string& words) {
  list.text(plain_spans(words), {Face::bold, 1.25F}, list.canvas().palette().ink);
  list.gap(0.4F);
}

// Returns how far down the part of the next lesson begins.
float add_lessons(Stack& list, const Syllabus& syllabus, Wishes& wishes) {
  float next_part = 0;
  for (const std::string& problem : syllabus.course.problems()) {
    add_problem(list, "not_loaded", problem);
  }
  const std::vector<LessonEntry>& lessons = syllabus.course.lessons();
  const LessonEntry* next = syllabus.next_lesson();
  for (auto entry = lessons.begin(); entry != lessons.end();) {
    const std::string part = part_of(*entry);
    std::vector<Tile> tiles;
    for (; entry != lessons.end() && part_of(*entry) == part; ++entry) {
      if (&*entry == next && &*entry != &lessons.front()) next_part = list.height();
      tiles.push_back(tile_for(*entry, syllabus, &*entry == next, wishes));
    }
    add_part_heading(list, part);
    add_tiles(list, tiles, wishes);
    list.gap(0.9F);
  }
  return next_part;
}

void add_challenges(Stack& list, const Syllabus& syllabus, Wishes& wishes) {
  list.text(plain_spans(say("learn.front.about_challenges")), {Face::regular, 1.15F},
            list.canvas().palette().muted);
  list.gap(0.9F);
  std::vector<Tile> tiles;
  for (const course::ChallengeEntry& entry : syllabus.challenges) {
    if (!entry.problem.empty()) {
      add_problem(list, "not_loaded", entry.problem);
      continue;
    }
    const bool has_passed = syllabus.progress.has_passed(entry.name);
    const std::string unpassed = entry.is_bundled ? "" : say("learn.front.own");
    tiles.push_back({"challenge.open." + entry.name, tiles.size() + 1, entry.title.plain(),
                     has_passed ? say("learn.front.passed") : unpassed,
                     has_passed ? Mark::done : Mark::ahead,
                     [&] { wishes.challenge = entry.name; }});
  }
  add_tiles(list, tiles, wishes);
}

void add_meter(Stack& stack, const std::string& name, std::size_t done, std::size_t count) {
  const Canvas& canvas = stack.canvas();
  stack.add(canvas.u(2.5F), [=, &canvas](Rect box) {
    const Rect bar = box.take_bottom(canvas.u(0.5F));
    canvas.text(box, phrase("learn.front." + name), {Face::medium, 1.1F}, canvas.palette().ink);
    canvas.text(box, say("learn.front.so_many", arg("done", done), arg("count", count)),
                {Face::regular, 1.1F}, canvas.palette().muted, Align::right);
    canvas.fill(bar, canvas.palette().border, 0.25F);
    if (done == 0) return;
    canvas.fill(
        Rect(bar).take_left(bar.width() * static_cast<float>(done) / static_cast<float>(count)),
        canvas.strong(Tone::good), 0.25F);
  });
  stack.gap(0.7F);
}

}  // namespace

void FrontPage::obey_keys(const Syllabus& syllabus, Wishes& wishes) {
  if (ImGui::GetIO().KeyMods != 0) return;
  if (const LessonEntry* next = syllabus.next_lesson(); next != nullptr && is_enter_pressed()) {
    wishes.lesson = next->name;
  }
  for (int key = ImGuiKey_1;
       const Listing listing : {Listing::lessons, Listing::challenges, Listing::glossary}) {
    if (ImGui::IsKeyPressed(static_cast<ImGuiKey>(key++), false)) listing_ = listing;
  }
  for (const auto& [key, steps] :
       {std::pair(ImGuiKey_UpArrow, -1), std::pair(ImGuiKey_DownArrow, 1),
        std::pair(ImGuiKey_PageUp, -7), std::pair(ImGuiKey_PageDown, 7)}) {
    if (ImGui::IsKeyPressed(key)) scroll_steps_ = steps;
  }
}

void FrontPage::add_welcome(Stack& stack, const Syllabus& syllabus, Wishes& wishes) {
  const Canvas& canvas = stack.canvas();
  const Palette& palette = canvas.palette();
  stack.text(plain_spans(say("learn.front.heading")), {Face::bold, 2.0F}, palette.ink);
  stack.gap(0.4F);
  stack.text(plain_spans(say("learn.front.about")), {Face::regular, 1.15F}, palette.muted);
  stack.gap(2);

  const LessonEntry* next = syllabus.next_lesson();
  std::string label = "to_challenges";
  if (next == nullptr) {
    stack.notice(Icon::tick, say("learn.front.all_done"), {}, type::lead, Tone::good);
  } else {
    const bool has_begun =
        syllabus.lessons_finished() > 0 || syllabus.progress.lesson(next->name).step > 0;
    label = has_begun ? "continue" : "start";
    stack.caption(say("learn.bar.position", arg("number", syllabus.number_of(*next)),
                      arg("count", syllabus.course.lessons().size())));
    stack.text(plain_spans(next->title.plain()), {Face::medium, 1.4F}, palette.ink);
  }
  stack.gap(0.7F);
  stack.add(canvas.u(3.2F), [this, &canvas, &wishes, next, label](Rect box) {
    if (!press(canvas.scaled(1.2F), box,
               {.id = "learn.continue",
                .label = phrase("learn.front." + label),
                .icon = Icon::play,
                .emphasis = Emphasis::primary})) {
      return;
    }
    if (next != nullptr) wishes.lesson = next->name;
    listing_ = next != nullptr ? Listing::lessons : Listing::challenges;
  });
  stack.gap(2);
  add_meter(stack, "lessons", syllabus.lessons_finished(), syllabus.course.lessons().size());
  add_meter(stack, "challenges", syllabus.challenges_passed(), syllabus.challenges.size());
  stack.gap(0.6F);
  if (const std::string problem = syllabus.progress.problem(); !problem.empty()) {
    add_problem(stack, "not_kept", problem);
  }
  stack.text(plain_spans(say("learn.front.credit")), {Face::regular, 0.95F}, palette.muted);
}

void FrontPage::draw_listing(const Canvas& canvas, const Syllabus& syllabus, Wishes& wishes,
                             Rect area) {
  const int steps = std::exchange(scroll_steps_, 0);
  if (listing_ == Listing::glossary) {
    area.take_bottom(canvas.u(1.2F));
    canvas.panel(area, canvas.palette().card, 0.75F);
    return draw_glossary(canvas, syllabus.course.glossary(), query_, wishes,
                         area.inset(canvas.u(1.3F), canvas.u(1)), steps);
  }
  Stack list(canvas, area.width() - canvas.u(0.6F), wishes);
  list.gap(0.2F);
  float start = 0;
  if (listing_ == Listing::lessons) start = add_lessons(list, syllabus, wishes);
  if (listing_ == Listing::challenges) add_challenges(list, syllabus, wishes);
  const bool has_moved_on = std::exchange(next_, syllabus.next_lesson()) != syllabus.next_lesson();
  if (has_moved_on && syllabus.course.problems().empty()) ImGui::SetNextWindowScroll({0, start});
  const ScrollArea scroll(listing_ == Listing::lessons ? "lessons" : "challenges",
                          area.inset(-canvas.u(0.7F), 0), list.height());
  if (steps != 0) ImGui::SetScrollY(ImGui::GetScrollY() + canvas.u(5) * static_cast<float>(steps));
  list.draw({area.left, scroll.content().top});
}

void FrontPage::draw(const Canvas& canvas, const Syllabus& syllabus, const Chrome& chrome,
                     Wishes& wishes, Rect area) {
  area = area.inset(canvas.u(1.2F), 0);
  area.take_top(canvas.u(1.2F));
  const Rect card =
      area.take_left(canvas.u(welcome_width)).moved(0, -canvas.u(0.6F)).inset(0, canvas.u(0.6F));
  area.take_left(canvas.u(1.8F));
  canvas.panel(card, canvas.palette().card, 0.75F);
  Stack welcome(canvas, card.width() - canvas.u(3.6F), wishes);
  add_welcome(welcome, syllabus, wishes);
  {
    const ScrollArea scroll("welcome", card.inset(canvas.u(0.3F), canvas.u(1.4F)),
                            welcome.height());
    welcome.draw({card.left + canvas.u(1.8F), scroll.content().top});
  }

  const std::array labels{say("learn.front.lessons"), say("learn.front.challenges"),
                          say("learn.front.glossary")};
  if (const auto clicked = segments(canvas.scaled(1.15F), "learn.list",
                                    area.take_top(canvas.u(2.8F)).take_left(canvas.u(30)), labels,
                                    static_cast<std::size_t>(listing_))) {
    listing_ = static_cast<Listing>(*clicked);
  }
  area.take_top(canvas.u(1));
  draw_listing(canvas.scaled(std::max(chrome.zoom, 1.0F)), syllabus, wishes, area);
}

}  // namespace acklab::gui
