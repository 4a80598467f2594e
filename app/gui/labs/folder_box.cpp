#include <algorithm>

#include <fmt/format.h>

#include "app/gui/labs/lab_stages.hpp"
#include "app/gui/look/widgets.hpp"
#include "app/gui/stage/shelf.hpp"
#include "core/analysis/lake/file_words.hpp"
#include "core/analysis/words.hpp"
#include "core/export/words/doings.hpp"
#include "core/scenario/spelling.hpp"

// A lake's folder. Each file is as wide as it is large, and keeps its place for the whole run.
namespace acklab::gui {
namespace {

using exports::file_state_names;
using exports::FileState;
using text::arg;
using text::say;

constexpr float widest_file = 13;  // units
constexpr float tallest_file = 3.2F;
constexpr Type file_type{Face::medium, 0.8F};

struct Shelving {
  std::size_t rows = 1;
  float per_byte = 0;
  float gap = 0;
};

// Calls `place` with each file's row, left edge and width. Returns how many rows they take.
template <typename Place>
std::size_t flow(const lake::Pool& pool, const Shelving& shelving, float width, Place place) {
  std::size_t row = 0;
  float left = 0;
  for (std::size_t index = 0; index < pool.files.size(); ++index) {
    const float own = static_cast<float>(pool.files[index].parquet->size()) * shelving.per_byte;
    if (left > 0 && left + own > width) {
      ++row;
      left = 0;
    }
    place(index, row, left, own);
    left += own + shelving.gap;
  }
  return row + 1;
}

// One scale for all the lanes on show, so that their files can be compared.
Shelving shelve(const Scene& scene, const Rect& area) {
  const Canvas& canvas = scene.canvas;
  const auto& lanes = scene.session.comparison()->lanes;
  std::int64_t largest = 1;
  std::size_t most = 1;
  for (const auto& lane : lanes) {
    most = std::max(most, lane->run.lake->pool.files.size());
    for (const lake::File& file : lane->run.lake->pool.files)
      largest = std::max(largest, file.parquet->size());
  }
  const float pitch = canvas.u(most > 200 ? 0.7F : 1.7F);
  Shelving shelving{std::max<std::size_t>(static_cast<std::size_t>(area.height() / pitch), 1),
                    (most > 8 ? std::min(canvas.u(2 * widest_file), area.width())
                              : std::min(canvas.u(widest_file), area.width() * 0.49F)) /
                        static_cast<float>(largest)};
  for (int tries = 0; tries < 200; ++tries, shelving.per_byte *= 0.94F) {
    shelving.gap = std::min(canvas.u(0.18F), area.width() * static_cast<float>(shelving.rows) /
                                                 static_cast<float>(most) / 6);
    std::size_t needed = 1;
    for (const auto& lane : lanes)
      needed = std::max(needed, flow(lane->run.lake->pool, shelving, area.width(), [](auto...) {}));
    if (needed > shelving.rows) continue;
    shelving.rows = needed;
    break;
  }
  return shelving;
}

void paint_file(const Scene& scene, const Rect& box, const lake::File& file, FileState state) {
  const Canvas& canvas = scene.canvas;
  const float rounding = std::min(0.25F, box.width() / canvas.u(4));
  if (state == FileState::deleted)
    return canvas.outline(box, faded(canvas.palette().wire, 0.6F), rounding, 0, Stroke::dashed);
  const Tone tone = tone_of(state);
  const bool is_dashed = state == FileState::missing || state == FileState::orphan;
  if (!is_dashed) canvas.fill(box, canvas.tint(tone), rounding);
  canvas.outline(box, state == FileState::old ? canvas.palette().wire : canvas.strong(tone),
                 rounding, 0.07F, is_dashed ? Stroke::dashed : Stroke::solid);

  const std::string rows = analysis::so_many("labs.count.rows", std::ssize(file.parquet->rows));
  const std::string word =
      say(fmt::format("lake.file.{}", file_state_names.at(static_cast<std::size_t>(state))));
  const bool is_plain = state == FileState::small || state == FileState::compacted;
  const Icon icon = state == FileState::copy ? Icon::duplicate : Icon::none;
  for (const std::string& label :
       {is_plain ? rows : say("lake.file.label", arg("rows", rows), arg("state", word)),
        is_plain ? rows : word}) {
    if (box.height() < canvas.u(1) ||
        width_of(canvas, icon, label, file_type) + canvas.u(0.4F) > box.width())
      continue;
    return icon_and_text(canvas, box, icon, label, file_type, canvas.strong(tone));
  }
}

void touch_file(const Scene& scene, const Rect& box, std::size_t index, FileState state) {
  if (!is_hovered(box)) return;
  const lake::File& file = scene.lane.run.lake->pool.files[index];
  scene.canvas.outline(box, scene.canvas.palette().ink, 0.25F, 0.1F);
  const std::string hint =
      say("lake.file.hint", arg("name", file.name),
          arg("bytes", analysis::number_words(file.parquet->size())),
          arg("rows", analysis::so_many("labs.count.rows", std::ssize(file.parquet->rows))),
          arg("state", say(fmt::format("lake.file.about.{}",
                                       file_state_names.at(static_cast<std::size_t>(state))))));
  if (!touch(scene.canvas, "file", box, hint).clicked) return;
  scene.chrome.file = index;
  scene.chrome.show(Tab::files);
  if (scene.session.view() != View::explore) scene.session.explore(scene.lane);
}

}  // namespace

void draw_folder(const Scene& scene, const Rect& box) {
  const Canvas& canvas = scene.canvas;
  const analysis::LakeRun& lake = *scene.lane.run.lake;
  std::vector<FileState> states;
  while (states.size() < lake.files.size())
    states.push_back(exports::state_of(lake, states.size(), scene.cursor));
  if (scene.chrome.hides_results) {
    std::ranges::replace(states, FileState::copy, FileState::compacted);
    std::ranges::replace(states, FileState::missing, FileState::deleted);
  }
  const analysis::TableView& listed = lake.listed.at(scene.cursor);
  std::vector<std::string> facts{analysis::so_many("labs.count.files", listed.files),
                                 analysis::bytes_words(listed.bytes)};
  if (const auto old = std::ranges::count(states, FileState::old); old > 0)
    facts.push_back(say("lake.stage.old", arg("count", analysis::number_words(old))));
  if (const auto orphans = std::ranges::count(states, FileState::orphan); orphans > 0)
    facts.push_back(say("lake.stage.not_in_log", arg("count", analysis::number_words(orphans))));
  Rect area = draw_box(scene, box, say("lake.stage.folder"),
                       scenario::join(facts, text::phrase("window.trait.separator")));
  area.take_top(canvas.u(0.1F));
  area.take_bottom(canvas.u(0.5F));
  if (area.width() <= 0 || area.height() <= 0) return;

  const Shelving shelving = shelve(scene, area);
  const float pitch =
      std::min(area.height() / static_cast<float>(shelving.rows), canvas.u(tallest_file));
  flow(lake.pool, shelving, area.width(),
       [&](std::size_t index, std::size_t row, float left, float width) {
         if (states[index] == FileState::unwritten || row >= shelving.rows) return;
         const Rect slot =
             Rect::at({area.left + left, area.top + pitch * static_cast<float>(row)},
                      {std::max(width, 1.0F), pitch - std::min(canvas.u(0.22F), pitch / 5)});
         paint_file(scene, slot, lake.pool.files[index], states[index]);
         touch_file(scene, slot, index, states[index]);
       });
}

}  // namespace acklab::gui
