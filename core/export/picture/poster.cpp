#include "core/export/picture/poster.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "core/analysis/sequence/captions.hpp"
#include "core/scenario/spelling.hpp"
#include "core/text/catalogue.hpp"

namespace acklab::exports {
namespace {

constexpr float page_em = 14;
constexpr float margin = 2.2F * page_em;
constexpr float narrowest_page = 56 * page_em;
constexpr float tallest_with_one_row_of_heads = 60 * page_em;
constexpr std::size_t most_lines = 4;  // of a paragraph
constexpr float arrow_sample_width = 2.2F * page_em;

}  // namespace

Poster::Poster(const Layout& layout, const Heading& heading, Theme theme, const Surface& ruler)
    : palette_(&palette_of(theme)),
      view_{.layout = &layout, .em = page_em, .gutter = gutter_for(layout, ruler, page_em)} {
  const auto columns = static_cast<float>(std::max<std::size_t>(layout.columns.size(), 1));
  const float around_columns = 2 * margin + view_.gutter;
  view_.column_width = std::ceil(std::max(fitting_column_width(layout, ruler, page_em),
                                          (narrowest_page - around_columns) / columns));
  size_ = {std::ceil(around_columns + columns * view_.column_width), margin - page_em / 2};

  add_paragraph(heading.title, {Face::bold, page_em * 1.7F}, palette_->ink, ruler);
  add_paragraph(heading.conditions, {Face::regular, page_em}, palette_->muted, ruler);
  size_.y += page_em * 0.7F;
  for (const Heading::Outcome& outcome : heading.outcomes) {
    add_paragraph(outcome.words, {Face::bold, page_em * 1.1F},
                  (*palette_)[outcome.is_harmless ? Tone::good : Tone::danger].strong, ruler);
  }
  add_paragraph(heading.faults, {Face::regular, page_em}, palette_->ink, ruler);

  rules_.push_back(std::round(size_.y + page_em));
  head_tops_.push_back(rules_.back() + page_em * 0.7F);
  const float top = std::round(head_tops_.back() + heads_height * page_em);
  view_.box = {margin, top, size_.x - margin, top};
  size_.y = view_.box.bottom = std::ceil(view_.y_of(layout.height));
  if (view_.box.height() > tallest_with_one_row_of_heads) {
    head_tops_.push_back(size_.y);
    size_.y += heads_height * page_em;
  }

  rules_.push_back(std::round(size_.y + page_em));
  size_.y += page_em * 1.7F;
  add_legend(ruler);
  add_paragraph(heading.footer, {Face::regular, page_em * 0.85F}, palette_->muted, ruler);
  size_.y = std::ceil(size_.y + margin - page_em);
}

void Poster::add_paragraph(std::string_view words, Font font, Colour colour, const Surface& ruler) {
  const float room = (size_.x - 2 * margin) / slack;
  std::vector<std::string> lines;
  for (const std::string& word : scenario::split(words, ' ')) {
    const bool joins = lines.size() == most_lines ||
                       (!lines.empty() && ruler.width_of(lines.back() + " " + word, font) <= room);
    if (joins) {
      lines.back() += " " + word;
    } else {
      lines.push_back(word);
    }
  }
  for (std::string& line : lines) {
    const Box box{margin, size_.y, margin + room, size_.y + font.em * 1.5F};
    texts_.push_back({box, std::move(line), font, colour});
    size_.y = box.bottom;
  }
}

void Poster::add_legend(const Surface& ruler) {
  const Layout& layout = *view_.layout;
  const Font font{Face::regular, page_em * 0.93F};
  const float line_height = page_em * 1.8F;
  float x = margin;
  const auto add = [&](std::string words, Mark mark, bool is_dashed) {
    const float sample_width = mark == Mark::none ? arrow_sample_width : page_em;
    const float width = sample_width + page_em / 2 + ruler.width_of(words, font) * slack;
    if (x + width > size_.x - margin) {
      x = margin;
      size_.y += line_height;
    }
    samples_.push_back({{x + sample_width / 2, size_.y + line_height / 2}, mark, is_dashed});
    texts_.push_back({{x + sample_width + page_em / 2, size_.y, x + width, size_.y + line_height},
                      std::move(words),
                      font,
                      palette_->ink});
    x += width + page_em * 1.3F;
  };
  add(meaning_of(Mark::none), Mark::none, false);
  add(text::say("export.reply"), Mark::none, true);
  std::set<Mark> marks;
  for (const Row& row : layout.rows) marks.insert(layout.item_of(row).mark);
  marks.erase(Mark::none);
  for (const Mark mark : marks) add(meaning_of(mark), mark, false);
  size_.y += line_height + page_em * 0.3F;
}

void Poster::paint(Surface& surface) const {
  surface.fill({0, 0, size_.x, size_.y}, palette_->card, 0);
  for (const float y : rules_)
    surface.fill({margin, y, size_.x - margin, y + 1}, palette_->border, 0);
  for (const Text& text : texts_) {
    surface.text(text.box, text.words, text.font, text.colour, Anchor::left);
  }
  const DiagramPainter painter(surface, view_, *palette_);
  for (const float top : head_tops_) painter.paint_heads(top);
  painter.paint_columns();
  painter.paint_clock();
  for (const auto& [centre, mark, is_dashed] : samples_) {
    paint_symbol(surface, mark, centre, page_em * 0.85F, (*palette_)[tone_of(mark)].strong);
    if (mark != Mark::none) continue;
    const Point reach{arrow_sample_width / 2, 0};
    paint_arrow(surface, centre - reach, centre + reach,
                {palette_->wire, page_em * 0.1F, is_dashed ? page_em * 0.36F : 0}, page_em);
  }
}

}  // namespace acklab::exports
