#include "app/gui/panels/settings_panel.hpp"

#include "app/gui/editor/plan_list.hpp"
#include "app/gui/editor/setting_control.hpp"
#include "app/gui/look/fields.hpp"
#include "app/gui/words/lane_words.hpp"

namespace acklab::gui {
namespace {

using scenario::BrokerKind;
using scenario::Client;
using scenario::Semantics;
using text::phrase;
using text::say;

// In units.
constexpr float caption_height = 1.7F;
constexpr float box_height = 1.95F;
constexpr float setting_height = 2.2F;
constexpr float section_gap = 0.45F;
constexpr float link_height = 1.7F;
constexpr float hint_height = 2.8F;

constexpr std::array three_semantics{Semantics::at_most_once, Semantics::at_least_once,
                                     Semantics::exactly_once};
constexpr Type plan_type{Face::medium, 0.92F};

std::string title_of(Semantics semantics) {
  return say("editing.semantics." + std::string(name_of(semantics)));
}

// Then choosing a semantics is choosing a lane: to edit one would make its name a lie.
bool lanes_are_the_semantics(const Session& session) {
  const auto& lanes = session.runs()->together->lanes;
  return !session.explored().lane.name.empty() &&
         std::ranges::equal(lanes, three_semantics, [](const auto& lane, Semantics semantics) {
           return lane->lane.semantics == semantics && lane->lane.name == title_of(semantics);
         });
}

std::vector<SettingGroup> client_groups(const scenario::Lane& lane) {
  const auto group = [&](Client client, const std::string& side, const std::string& name) {
    return SettingGroup{
        .title = say((name.empty() ? "editing.group." : "editing.group.named_") + side,
                     text::arg("name", name)),
        .rows = main_settings(lane, client)};
  };
  const scenario::Scenario& scenario = lane.scenario;
  return {group(Client::producer, "producer",
                scenario.producers.size() > 1 ? scenario.producers.front().name : ""),
          group(Client::consumer, "consumer",
                scenario.consumers.size() > 1 ? scenario.consumers.back().name : "")};
}

// Its values are too long to stand beside its name.
bool takes_whole_row(const SettingRow& row) {
  return row.key == "job.write" || row.key == "compaction.commit";
}

class Column {
 public:
  Column(const Canvas& canvas, Session& session, Chrome& chrome)
      : canvas_(canvas),
        session_(session),
        chrome_(chrome),
        lane_(session.explored().lane),
        picks_lane_((!lane_.name.empty() || (lane_.scenario.lab != scenario::Lab::messaging &&
                                             session.runs()->alone.size() > 1)) &&
                    !lanes_are_the_semantics(session)),
        is_messaging_(lane_.scenario.lab == scenario::Lab::messaging),
        groups_(is_messaging_ ? client_groups(lane_) : main_data_settings(lane_)) {}

  float settings_height() const {
    float rows = picks_lane_ ? 1 : 0;
    float sections = rows + static_cast<float>(groups_.size());
    for (const SettingGroup& group : groups_) rows += static_cast<float>(group.rows.size());
    if (is_messaging_) {
      rows += picks_lane_ ? 2 : 4;
      sections += 2;
    }
    return canvas_.u(rows * setting_height + sections * (caption_height + section_gap) +
                     link_height + section_gap + caption_height);
  }

  void draw_settings(Rect& rest) const {
    if (picks_lane_) {
      draw_caption(canvas_, rest, phrase("editing.panel.lane"));
      draw_lane_picker(canvas_, session_, take_row(rest));
      end_section(rest);
    }
    if (is_messaging_) {
      draw_semantics(rest);
      draw_brokers(rest);
    }
    for (const SettingGroup& group : groups_) draw_rows(rest, group);
    const Rect links = rest.take_top(canvas_.u(link_height)).moved(0, -canvas_.u(0.25F));
    if (link(canvas_, "all_settings", links, phrase("editing.panel.all"),
             phrase("editing.panel.all_hint"))) {
      chrome_.settings_open = true;
    }
    if (link(canvas_, "text", links, phrase("editing.panel.text"),
             phrase("editing.panel.text_hint"), Align::right)) {
      chrome_.text_open = true;
    }
    end_section(rest);
    if (link(canvas_, "faults", Rect(rest).take_top(canvas_.u(1.4F)), phrase("editing.panel.add"),
             phrase("window.story.edit_faults_hint"), Align::right)) {
      chrome_.faults_open = true;
    }
    draw_caption(canvas_, rest,
                 phrase(session_.comparison()->actions.empty() ? "editing.panel.faults"
                                                               : "editing.panel.plan"));
  }

 private:
  Rect take_row(Rect& rest) const {
    return rest.take_top(canvas_.u(setting_height)).take_top(canvas_.u(box_height));
  }
  void end_section(Rect& rest) const { rest.take_top(canvas_.u(section_gap)); }

  void choose(Semantics semantics) const {
    if (semantics == lane_.semantics) return;
    if (lanes_are_the_semantics(session_)) {
      session_.explore_lane(title_of(semantics));
    } else {
      session_.set({"semantics=" + std::string(name_of(semantics))});
    }
  }

  void draw_semantics(Rect& rest) const {
    draw_caption(canvas_, rest, phrase("editing.panel.semantics"));
    if (picks_lane_) {
      const auto label = [](std::size_t index) { return title_of(static_cast<Semantics>(index)); };
      const auto chosen = static_cast<std::size_t>(lane_.semantics);
      if (const auto picked = dropdown(canvas_, "semantics", take_row(rest), label(chosen),
                                       scenario::semantics_names.size(), chosen, label)) {
        choose(static_cast<Semantics>(*picked));
      }
    } else {
      for (const Semantics semantics : three_semantics) {
        if (press(canvas_, take_row(rest),
                  {.id = "semantics." + std::string(name_of(semantics)),
                   .label = title_of(semantics),
                   .emphasis =
                       semantics == lane_.semantics ? Emphasis::primary : Emphasis::outlined})) {
          choose(semantics);
        }
      }
    }
    end_section(rest);
  }

  void draw_brokers(Rect& rest) const {
    draw_caption(canvas_, rest, phrase("editing.panel.broker"));
    Rect row = take_row(rest);
    const float width = row.width() - canvas_.u(0.5F);
    for (const auto& [broker, share] :
         {std::pair(BrokerKind::kafka, 0.31F), std::pair(BrokerKind::rabbitmq, 0.43F),
          std::pair(BrokerKind::sqs, 0.26F)}) {
      const bool is_chosen = broker == lane_.scenario.broker;
      if (press(canvas_, row.take_left(width * share),
                {.id = "broker." + std::string(broker_name(broker)),
                 .label = broker_name(broker),
                 .emphasis = is_chosen ? Emphasis::primary : Emphasis::outlined}) &&
          !is_chosen) {
        session_.switch_broker(broker);
      }
      row.take_left(canvas_.u(0.25F));
    }
    end_section(rest);
  }

  void draw_rows(Rect& rest, const SettingGroup& group) const {
    draw_caption(canvas_, rest, group.title);
    for (const SettingRow& setting : group.rows) {
      if (takes_whole_row(setting)) {
        draw_value_list(canvas_, session_, setting, take_row(rest));
        continue;
      }
      const std::string key(setting.setting->name);
      const std::string label =
          setting.setting->vendor() ? key.substr(key.find('.') + 1) : say("editing.short." + key);
      Rect row = take_row(rest);
      const float room = row.width() - canvas_.width_of(label, type::control) - canvas_.u(0.4F);
      const float wanted = std::max(
          canvas_.u(5.7F), canvas_.width_of(setting.value, type::control) + canvas_.u(2.3F));
      draw_value_list(canvas_, session_, setting,
                      row.take_right(std::max(std::min(room, wanted), canvas_.u(5))));
      row.take_right(canvas_.u(0.3F));
      canvas_.text(row, label, {Face::regular, 1.0F}, canvas_.palette().ink);
      if (is_hovered(row)) {
        canvas_.hint(setting.key + "\n" + std::string(setting.setting->help()) + "\n" +
                     origin_words(setting));
      }
    }
    end_section(rest);
  }

  const Canvas& canvas_;
  Session& session_;
  Chrome& chrome_;
  const scenario::Lane& lane_;
  bool picks_lane_;
  bool is_messaging_;
  std::vector<SettingGroup> groups_;
};

}  // namespace

void draw_settings_panel(const Canvas& canvas, Session& session, Chrome& chrome, const Rect& area) {
  canvas.anchor("settings", area);
  canvas.panel(area, canvas.palette().card, 0.75F);
  const Rect view = area.inset(canvas.u(0.1F), canvas.u(0.7F));
  const float margin = canvas.u(0.85F);
  const Column column(canvas, session, chrome);
  const PlanList plan(canvas, session, view.width() - 2 * margin, plan_type);
  const float height = column.settings_height() + plan.height();

  const ScrollArea scroll("settings", view, height);
  // A scroll bar stands in the margin.
  Rect rest = scroll.content().across(view.inset(margin, 0));
  rest.right = std::min(rest.right, scroll.content().right - canvas.u(0.2F));
  column.draw_settings(rest);
  canvas.anchor("plan", Rect(rest).take_top(plan.height()));
  plan.draw(rest, view);
  if (height + canvas.u(hint_height) > view.height()) return;
  canvas.paragraph({rest.left, rest.bottom, rest.right, rest.bottom + canvas.u(hint_height)},
                   phrase("editing.panel.by_hand"), {Face::regular, 0.92F}, canvas.palette().muted);
}

}  // namespace acklab::gui
