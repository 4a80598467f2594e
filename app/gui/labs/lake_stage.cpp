#include <algorithm>

#include "app/gui/labs/lab_stages.hpp"
#include "app/gui/look/widgets.hpp"
#include "app/gui/stage/node_touch.hpp"
#include "app/gui/stage/shelf.hpp"
#include "app/gui/stage/stations.hpp"
#include "app/gui/stage/veil.hpp"
#include "app/gui/words/lab_words.hpp"
#include "core/analysis/lake/lake_lab.hpp"
#include "core/analysis/words.hpp"

// Those who write, the folder and the log, and what each reader sees.
namespace acklab::gui {
namespace {

using scenario::ReadPath;
using scenario::Role;
using text::arg;
using text::say;

constexpr Type version_type{Face::medium, 0.85F};
constexpr Type read_type{Face::medium, 0.85F};

// The latest versions, oldest first.
void draw_log(const Scene& scene, const Rect& box) {
  const Canvas& canvas = scene.canvas;
  const analysis::LakeRun& lake = *scene.lane.run.lake;
  Rect area = draw_box(scene, box, say("lake.stage.log")).inset(-canvas.u(0.3F), 0);
  area.take_bottom(canvas.u(0.2F));
  const float pitch = canvas.u(1.7F);
  const std::size_t count = lake.versions_at(scene.cursor);
  const auto fit = static_cast<std::size_t>(std::max(area.height(), 0.0F) / pitch);
  for (std::size_t version = count - std::min(count, fit); version < count; ++version) {
    const Rect chip = area.take_top(pitch).take_top(pitch - canvas.u(0.25F));
    const sim::RecordId record = lake.versions[version].record;
    const bool is_latest = version + 1 == count;
    canvas.fill(chip, is_latest ? canvas.strong(Tone::accent) : canvas.tint(Tone::accent), 0.4F);
    const ImU32 ink = is_latest ? canvas.palette().on_strong : canvas.strong(Tone::accent);
    Rect words = chip.inset(canvas.u(0.4F), 0);
    words.left = canvas
                     .text(words, say("lake.stage.version", arg("number", version)),
                           {Face::bold, version_type.size}, ink)
                     .right;
    canvas.text(words, analysis::commit_words(lake.pool[lake.versions[version].commit]),
                version_type, ink, Align::right);
    const std::string hint =
        is_hovered(chip)
            ? say("lake.stage.version_hint",
                  arg("sentence", analysis::data_lab(scene.lane.lab())
                                      ->words(scene.lane.run, record, analysis::Voice::event)),
                  arg("rows", analysis::so_many("labs.count.rows", lake.logged.at(record).rows)))
            : "";
    if (!touch(canvas, "version." + std::to_string(version), chip, hint).clicked) continue;
    scene.session.transport()->pause_at(scene.timeline[record].time);
  }
}

void draw_reading(const Canvas& canvas, Rect row, std::string_view label, const std::string& rows,
                  const Sign& sign, bool is_main) {
  const Tone tone = sign.words.empty() ? Tone::neutral : sign.tone;
  const ImU32 ink = sign.words.empty() ? canvas.palette().ink : canvas.strong(tone);
  if (tone != Tone::neutral)
    canvas.fill(row.inset(-canvas.u(0.4F), canvas.u(0.05F)), canvas.tint(tone), 0.3F);
  const Type type = is_main ? Type{Face::bold, 0.95F} : read_type;
  draw_icon(sign.icon, row.take_right(canvas.u(1)).centre(), canvas.u(0.8F),
            canvas.strong(sign.tone));
  row.take_right(canvas.u(0.25F));
  canvas.text(row.take_right(canvas.width_of(rows, type) + canvas.u(0.3F)), rows, type, ink,
              Align::right);
  canvas.text(row, label, {Face::regular, type.size}, ink);
}

// The same with its figure beneath, and large.
void draw_view(const Canvas& canvas, Rect box, std::string_view label, const std::string& rows,
               const Sign& sign, bool is_main) {
  const bool is_wrong = !sign.words.empty();
  const ImU32 ink = is_wrong ? canvas.strong(sign.tone) : canvas.palette().ink;
  if (is_wrong && is_main)
    canvas.fill(box.inset(-canvas.u(0.4F), canvas.u(0.1F)), canvas.tint(sign.tone), 0.4F);
  box = box.with_height(canvas.u(2.8F));
  canvas.text(box.take_top(canvas.u(1.15F)), label, read_type, canvas.palette().muted);
  draw_icon(sign.icon, box.take_right(canvas.u(1.1F)).centre(), canvas.u(1),
            canvas.strong(sign.tone));
  canvas.text(box, rows, {is_main ? Face::bold : Face::regular, 1.35F}, ink);
}

// What a reader of each kind would get now, and then what the scenario's own reads got.
void draw_readers(const Scene& scene, const Rect& box) {
  if (scene.chrome.hides_results) return draw_veiled_box(scene, box, say("lake.stage.readers"));
  const Canvas& canvas = scene.canvas;
  const analysis::LakeRun& lake = *scene.lane.run.lake;
  const sim::NodeId reader = scene.topology.cast.nodes_of(Role::reader).front();
  const Sign life = sign_of(scene.timeline[reader].life.at(scene.cursor));
  Rect area = draw_box(scene, box, say("lake.stage.readers"), life.words, life.icon, life.tone);
  const float pitch = canvas.u(1.45F);
  const float tall = canvas.u(3.3F);
  const bool is_roomy = area.height() >= tall * (lake.settings.table.log ? 2 : 1) +
                                             pitch * static_cast<float>(lake.reads.size()) +
                                             canvas.u(lake.reads.empty() ? 0 : 0.8F);
  for (const ReadPath path : {ReadPath::folder, ReadPath::log}) {
    if (path == ReadPath::log && !lake.settings.table.log) continue;
    const analysis::TableView& view = lake.view(path).at(scene.cursor);
    (is_roomy ? draw_view : draw_reading)(
        canvas, area.take_top(is_roomy ? tall : pitch),
        text::phrase(path == ReadPath::log ? "lake.stage.by_log" : "lake.stage.by_listing"),
        view.missing_files > 0 ? say("lake.stage.fails") : analysis::number_words(view.rows),
        sign_of(view), path == lake.settings.reads_through);
  }
  const auto begun = std::ranges::subrange(
      lake.reads.begin(),
      std::ranges::upper_bound(lake.reads, scene.cursor, {}, &analysis::ReadMade::started));
  if (!begun.empty()) {
    const Rect rule = area.take_top(canvas.u(0.6F)).with_height(0);
    canvas.line(rule.min(), rule.max(), canvas.palette().border, 0);
  }
  const auto fit = static_cast<std::size_t>(std::max(area.height() - canvas.u(0.2F), 0.0F) / pitch);
  for (const analysis::ReadMade& read : std::span(begun).last(std::min(fit, begun.size()))) {
    const std::string label = analysis::read_label(lake.pool[read.task]);
    const Rect row = area.take_top(pitch);
    if (scene.cursor < read.ended) {
      draw_reading(canvas, row, label, say("lake.stage.reading"), {{}, Icon::clock, Tone::accent},
                   false);
    } else if (read.has_failed) {
      draw_reading(canvas, row, label, say("labs.anomaly.failed"),
                   sign_of(analysis::AnomalyKind::failed), false);
    } else {
      draw_reading(canvas, row, label, analysis::number_words(read.seen.rows), sign_of(read.seen),
                   false);
    }
  }
  if (!lake.settings.reads.empty()) touch_node(scene, box, reader, 0.6F);
}

}  // namespace

void draw_lake_stage(const Scene& scene, const Rect& area) {
  const Canvas& canvas = scene.canvas;
  const scenario::Cast& cast = scene.topology.cast;
  const std::vector<sim::NodeId> log = cast.nodes_of(Role::log);
  // Its place is kept in every lane, so that their folders line up.
  const bool any_has_log =
      std::ranges::any_of(scene.session.comparison()->lanes,
                          [](const auto& lane) { return lane->lane.scenario.lake.table.log; });
  Rect folder = area;
  Rect column = folder.take_left(canvas.u(8));
  folder.take_left(canvas.u(any_has_log ? 5.2F : 2.5F));
  const Rect log_box = folder.take_left(canvas.u(any_has_log ? 7 : 0));
  folder.take_left(canvas.u(0.4F));
  const Rect readers = folder.take_right(canvas.u(11));
  const Rect gap = folder.take_right(canvas.u(1.6F));

  ImGui::PushID(scene.lane.lane.name.c_str());
  draw_folder(scene, folder);
  if (!log.empty()) draw_log(scene, log_box);
  draw_readers(scene, readers);
  const auto draw_arrow = [&](float left, float right, float y) {
    canvas.arrow({left + canvas.u(0.15F), y}, {right - canvas.u(0.15F), y}, canvas.palette().wire,
                 Stroke::solid);
  };
  draw_arrow(gap.left, gap.right, gap.centre().y);

  std::vector<sim::NodeId> nodes;
  for (const Role role : {Role::writer, Role::compactor, Role::cleaner})
    std::ranges::copy(cast.nodes_of(role), std::back_inserter(nodes));
  const float pitch =
      std::min(canvas.u(4.6F), (column.height() + canvas.u(0.4F)) /
                                   static_cast<float>(std::max<std::size_t>(nodes.size(), 1)));
  column = column.with_height(pitch * static_cast<float>(nodes.size()) - canvas.u(0.4F));
  for (const sim::NodeId node : nodes) {
    const Rect box = column.take_top(pitch).take_top(pitch - canvas.u(0.4F));
    const float y = box.centre().y;
    draw_station(scene, {{node}, box});
    if (log.empty() || cast.part_of(node).role == Role::cleaner) {
      draw_arrow(box.right, log.empty() ? folder.left : log_box.left, y);
    } else {
      draw_link(scene, node, log.front(), {box.right, y}, {log_box.left, y});
    }
  }
  ImGui::PopID();
}

}  // namespace acklab::gui
