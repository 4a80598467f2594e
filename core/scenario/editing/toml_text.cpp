#include "core/scenario/editing/toml_text.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include <fmt/format.h>

#include "core/scenario/spelling.hpp"

namespace acklab::scenario {
namespace {

using Kind = Holder::Kind;

constexpr std::size_t npos = std::string::npos;

std::string_view first_part(std::string_view key) {
  return key.substr(0, key.find('.'));
}

bool is_in(std::string_view section, std::string_view key) {
  return same_name(section, key) || key_under(section, key);
}

std::string spell_part(std::string_view part) {
  constexpr std::string_view bare =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_";
  return part.find_first_not_of(bare) == npos ? std::string(part) : toml_string(part);
}

// The plainest first. TOML refuses a dotted key that runs into a value or a table that is written
// elsewhere, but never one that is quoted whole.
std::vector<std::string> spellings_of(std::string_view key) {
  std::vector<std::string> parts = split(key, '.');
  for (std::string& part : parts) part = spell_part(part);
  if (parts.size() == 1) return parts;
  return {join(parts, "."), parts.front() + "." + toml_string(key.substr(key.find('.') + 1)),
          toml_string(key)};
}

// Every header of the table and of the tables in it, with their lines.
void collect_sections(const Scope& table, std::vector<Span>& spans) {
  for (const Holder& holder : table.holders) {
    if (holder.kind == Kind::header) spans.push_back(holder.whole);
  }
  for (const Scope& inner : table.tables) collect_sections(inner, spans);
}

std::size_t end_of(const Scope& table) {
  std::vector<Span> spans{{}};
  collect_sections(table, spans);
  return std::ranges::max(spans, {}, &Span::end).end;
}

std::string in_braces(const std::vector<std::string>& pairs) {
  return "{ " + join(pairs) + " }";
}

}  // namespace

std::string toml_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char letter : text) {
    if (letter == '"' || letter == '\\') {
      quoted += {'\\', letter};
    } else if (letter == '\n') {
      quoted += "\\n";
    } else if (static_cast<unsigned char>(letter) < ' ' || letter == '\x7f') {
      quoted += fmt::format("\\u{:04X}", static_cast<unsigned char>(letter));
    } else {
      quoted += letter;
    }
  }
  return quoted + '"';
}

TomlText::TomlText(SourceText source) : source_(std::move(source)) {
  std::string text = source_.text;
  const std::size_t first_break = text.find('\n');
  newline_ =
      first_break != npos && first_break > 0 && text[first_break - 1] == '\r' ? "\r\n" : "\n";
  lacks_last_newline_ = !text.empty() && text != byte_order_mark && !text.ends_with('\n');
  adopt(lacks_last_newline_ ? text + newline_ : text);
}

SourceText TomlText::source() const {
  SourceText source = source_;
  if (lacks_last_newline_ && source.text.ends_with(newline_)) {
    source.text.resize(source.text.size() - newline_.size());
  }
  return source;
}

const Scope& TomlText::scope(Place place) const {
  return place.array.empty() ? root_ : *root_.all(place.array).at(place.index);
}

std::string_view TomlText::at(Span span) const {
  return std::string_view(source_.text).substr(span.begin, span.end - span.begin);
}

void TomlText::adopt(std::string text) {
  SourceText changed{source_.name, std::move(text), source_.folder, source_.kept};
  document_ = parse_document(changed);
  source_ = std::move(changed);
  root_ = outline_of(source_.text);
}

void TomlText::apply(const Splice& splice) {
  std::string text = source_.text;
  adopt(
      std::move(text.replace(splice.span.begin, splice.span.end - splice.span.begin, splice.text)));
}

bool TomlText::attempt(const Splice& splice) {
  try {
    apply(splice);
  } catch (const BadInput&) {
    return false;
  }
  return true;
}

std::size_t TomlText::line_start(std::size_t offset) const {
  const std::size_t before = offset == 0 ? npos : source_.text.rfind('\n', offset - 1);
  if (before != npos) return before + 1;
  return source_.text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0;
}

std::size_t TomlText::line_end(std::size_t offset) const {
  const std::size_t found = source_.text.find('\n', offset);
  return found == npos ? source_.text.size() : found + 1;
}

// Past the comment that a file opens with.
std::size_t TomlText::end_of_heading() const {
  std::size_t end = line_start(0);
  while (trim(at({end, line_end(end)})).starts_with('#')) end = line_end(end);
  return end;
}

void TomlText::replace(const Pair& pair, std::string value) {
  const std::string_view old = at(pair.value);
  if (old.starts_with('\'') && value.starts_with('"') && value.find_first_of("'\\") == npos) {
    value.front() = value.back() = '\'';
  }
  if (old != value) apply({pair.value, std::move(value)});
}

// After its nearest kin, or else after the last member that is not an expectation or a list.
TomlText::Splice TomlText::new_member(const Holder& holder, std::string_view key,
                                      const std::string& pair) const {
  const Holder::Member* anchor = nullptr;
  int best = -1;
  for (const Holder::Member& member : holder.members) {
    const std::string_view own = key_under(holder.prefix, member.key).value_or(member.key);
    const bool comes_last = is_in("expect", own) || at(member.whole).ends_with(']');
    const int fit = same_name(first_part(own), first_part(key)) ? 2 : static_cast<int>(!comes_last);
    if (fit >= best) anchor = &member;
    best = std::max(best, fit);
  }
  if (holder.kind == Kind::braces) {
    if (anchor == nullptr) return {holder.opening, in_braces({pair})};
    return {{anchor->whole.end, anchor->whole.end}, ", " + pair};
  }
  if (anchor == nullptr && holder.kind == Kind::top) {
    return new_section(0, {pair});
  }
  const Span line = anchor == nullptr ? holder.opening : anchor->whole;
  const std::size_t end = line_end(line.end);
  return {{end, end}, std::string(at({line_start(line.begin), line.begin})) + pair + newline_};
}

// On the line after that offset, or at the top if it is 0, and set off by blank lines.
TomlText::Splice TomlText::new_section(std::size_t after,
                                       const std::vector<std::string>& lines) const {
  const std::size_t where = after == 0 ? end_of_heading() : line_end(after);
  std::string text = where == line_start(0) ? "" : newline_;
  text += join(lines, newline_) + newline_;
  if (!trim(at({where, line_end(where)})).empty()) text += newline_;
  return {{where, where}, text};
}

std::size_t TomlText::end_of_sections_but(const std::vector<std::string_view>& skipped) const {
  const auto counts = [&](std::string_view key) {
    return std::ranges::none_of(skipped, [&](std::string_view name) { return is_in(name, key); });
  };
  std::size_t end = root_.holders.front().whole.end;
  for (const Holder& holder : root_.holders) {
    if (holder.kind == Kind::header && counts(holder.prefix)) end = std::max(end, holder.whole.end);
  }
  for (const Scope& table : root_.tables) {
    if (counts(table.key)) end = std::max(end, end_of(table));
  }
  return end;
}

void TomlText::insert(const Scope& scope, std::string_view key, std::string_view value) {
  const auto pair = [&](const std::string& name) { return name + " = " + std::string(value); };
  std::vector<const Holder*> holders;
  for (const Holder& holder : scope.holders) {
    if (holder.prefix.empty() || key_under(holder.prefix, key)) holders.push_back(&holder);
  }
  std::ranges::stable_sort(holders, std::greater{},
                           [](const Holder* holder) { return holder->prefix.size(); });

  std::vector<Splice> ways;
  const std::string_view section = first_part(key);
  const bool has_kin = std::ranges::any_of(
      scope.pairs, [&](const Pair& other) { return key_under(section, other.key).has_value(); });
  if (&scope == &root_ && section != key && holders.size() == 1 && !has_kin) {
    ways.push_back(new_section(
        end_of_sections_but({"message", "fault", "action", "expect", "lane", "stop"}),
        {"[" + spell_part(section) + "]", pair(spellings_of(*key_under(section, key)).front())}));
  }
  for (const Holder* holder : holders) {
    const std::string_view rest = key_under(holder->prefix, key).value_or(key);
    for (const std::string& name : spellings_of(rest)) {
      ways.push_back(new_member(*holder, rest, pair(name)));
    }
  }
  const Splice last = ways.back();
  ways.pop_back();
  if (std::ranges::none_of(ways, [this](const Splice& way) { return attempt(way); })) apply(last);
}

Span TomlText::whole_lines(Span span) const {
  Span lines{line_start(span.begin), line_end(span.end)};
  const auto is_blank = [this](Span line) { return trim(at(line)).empty(); };
  const Span below{lines.end, line_end(lines.end)};
  if (!is_blank(below)) return lines;
  // Two blank lines would meet, or one would open or close the file.
  if (lines.begin == line_start(0)) return {lines.begin, below.end};
  const Span above{line_start(lines.begin - 1), lines.begin};
  return is_blank(above) ? Span{above.begin, lines.end} : lines;
}

// An item of a list or of braces, with a line that it has to itself.
Span TomlText::with_its_comma(Span item) const {
  const std::string& text = source_.text;
  std::size_t next = text.find_first_not_of(" \t\r\n", item.end);
  while (text[next] == '#') next = text.find_first_not_of(" \t\r\n", line_end(next));
  const std::size_t previous = text.find_last_not_of(" \t", item.begin - 1);
  if (text[next] == ',') {
    item.end = text.find_first_not_of(" \t", next + 1);
  } else if (text[previous] == ',') {
    item.begin = previous;
  }
  const std::string_view rest = trim(at({item.end, line_end(item.end)}));
  const bool is_alone =
      trim(at({line_start(item.begin), item.begin})).empty() && (rest.empty() || rest[0] == '#');
  return is_alone ? Span{line_start(item.begin), line_end(item.end)} : item;
}

// Whole lines. The last go first, so that the offsets of the others still hold.
void TomlText::erase(std::vector<Span> spans) {
  std::ranges::sort(spans, std::greater{}, &Span::begin);
  for (const Span span : spans) {
    const Span lines = whole_lines(span);
    source_.text.erase(lines.begin, lines.end - lines.begin);
  }
  adopt(source_.text);
}

bool TomlText::erase_pairs(Place place, const std::function<bool(const Pair&)>& is_unwanted) {
  for (bool any = false;; any = true) {
    const Scope& table = scope(place);
    const auto pair = std::ranges::find_if(table.pairs, is_unwanted);
    if (pair == table.pairs.end()) return any;
    Span span = pair->whole;
    const Holder* holder = &table.holders[pair->holder];
    const auto is_emptied = [&] { return holder->members.size() == 1 && !holder->prefix.empty(); };
    for (; holder->kind == Kind::braces && is_emptied(); holder = &table.holders[holder->parent]) {
      span = holder->whole;
    }
    if (holder->kind == Kind::braces) {
      apply({with_its_comma(span)});
    } else {
      erase(is_emptied() ? std::vector{holder->opening, span} : std::vector{span});
    }
  }
}

TomlText::Splice TomlText::new_item(const Pair& array, const std::string& item) const {
  const auto is_inside = [&](const Scope& table) {
    const std::size_t begin = table.holders.front().whole.begin;
    return begin > array.value.begin && begin < array.value.end;
  };
  const auto last = std::ranges::find_if(std::views::reverse(root_.tables), is_inside);
  if (last == root_.tables.rend()) return {{array.value.begin + 1, array.value.begin + 1}, item};
  const Span before = last->holders.front().whole;
  const std::string indent(at({line_start(before.begin), before.begin}));
  const std::size_t end = line_end(before.end);
  if (!trim(indent).empty() || end >= array.value.end) {
    return {{before.end, before.end}, ", " + item};
  }
  const std::string rest(at({before.end, end}));
  if (trim(rest).starts_with(',')) return {{end, end}, indent + item + "," + newline_};
  return {{before.end, end}, "," + rest + indent + item + newline_};
}

void TomlText::append_table(std::string_view array, const std::vector<std::string>& pairs) {
  const std::vector<const Scope*> tables = root_.all(array);
  const Holder* last = tables.empty() ? nullptr : &tables.back()->holders.front();
  std::vector<std::string> lines = pairs;
  if (last != nullptr && last->kind == Kind::header) {
    lines.emplace(lines.begin(), at(last->opening));
    apply(new_section(end_of(*tables.back()), lines));
  } else if (const Pair* list = root_.find(array)) {
    apply(new_item(*list, in_braces(pairs)));
  } else {
    // The usual order of a file.
    std::vector<std::string_view> later{"message", "fault", "action", "expect", "lane", "stop"};
    if (const auto own = std::ranges::find(later, array); own != later.end()) {
      later.erase(later.begin(), own);
    }
    lines.insert(lines.begin(), fmt::format("[[{}]]", array));
    apply(new_section(end_of_sections_but(later), lines));
  }
}

void TomlText::erase_table(const Scope& table) {
  if (table.holders.front().kind == Kind::braces) {
    apply({with_its_comma(table.holders.front().whole)});
    return;
  }
  std::vector<Span> sections;
  collect_sections(table, sections);
  erase(sections);
}

void TomlText::make_repeated(Place place, std::string_view array) {
  const Scope& outer = scope(place);
  const auto is_its = [&](const Pair& pair) { return key_under(array, pair.key).has_value(); };
  const auto lone = std::ranges::find_if(
      outer.holders, [&](const Holder& holder) { return same_name(holder.prefix, array); });
  if (lone != outer.holders.end() && outer.all(array).empty()) {
    const std::string before = source_.text;
    if (attempt({lone->opening, "[" + std::string(at(lone->opening)) + "]"})) {
      if (std::ranges::none_of(scope(place).pairs, is_its)) return;
      adopt(before);
    }
  }
  // Its keys are strewn about, so they are gathered.
  std::vector<std::string> pairs;
  for (const Pair& pair : scope(place).pairs) {
    if (!is_its(pair)) continue;
    pairs.push_back(spell_part(*key_under(array, pair.key)) + " = " + std::string(at(pair.value)));
  }
  if (!erase_pairs(place, is_its)) return;
  if (place.array.empty()) {
    append_table(array, pairs);
  } else {
    insert(scope(place), array, "[" + in_braces(pairs) + "]");
  }
}

}  // namespace acklab::scenario
