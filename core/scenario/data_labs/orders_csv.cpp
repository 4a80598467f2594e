#include <algorithm>
#include <map>

#include "core/scenario/data_labs/csv_sheet.hpp"
#include "core/scenario/data_labs/orders.hpp"
#include "core/scenario/limits.hpp"
#include "core/scenario/spelling.hpp"

// Orders from the cells of a CSV file, with dates and numbers as spreadsheets spell them.
namespace acklab::scenario {
namespace {

using text::arg;

enum class OrderColumn : std::uint8_t { id, date, product, qty, price, arrives };

constexpr auto order_columns =
    std::to_array<std::string_view>({"id", "date", "product", "qty", "price", "arrives"});
constexpr auto needed_columns = std::span(order_columns).first<5>();

enum class DateOrder : std::uint8_t { unknown, day_first, month_first };

// The numbers of "10/01/2026 14:05", without the time. Empty if it is nothing like a date.
std::vector<std::int64_t> date_parts(std::string_view text) {
  std::string date(text.substr(0, text.find_first_of(" T")));
  std::ranges::replace_if(date, [](char mark) { return mark == '/' || mark == '.'; }, '-');
  std::vector<std::int64_t> parts;
  for (const std::string& part : split(date, '-')) parts.push_back(parse_integer(part).value_or(0));
  return parts.size() == 3 ? parts : std::vector<std::int64_t>();
}

// "10 Jan 2026", "10-Agu-2026" or "January 10, 2026", in English or Indonesian.
std::optional<Date> date_with_month_name(std::string_view text) {
  constexpr auto months =
      std::to_array<std::string_view>({"jan", "feb", "mar", "apr", "may mei", "jun", "jul",
                                       "aug agu agt", "sep", "oct okt", "nov", "dec des"});
  std::string date = lower_case(text);
  std::ranges::replace_if(
      date, [](char mark) { return mark == '-' || mark == ',' || mark == '.'; }, ' ');
  std::vector<std::string> parts = split(date, ' ');
  if (parts.size() != 3) return std::nullopt;
  if (!parse_integer(parts[0])) std::swap(parts[0], parts[1]);
  const auto* month = std::ranges::find_if(months, [&](std::string_view names) {
    return std::ranges::count(split(names, ' '), parts[1].substr(0, 3)) > 0;
  });
  if (month == months.end()) return std::nullopt;
  return date_of(parse_integer(parts[2]).value_or(0), month - months.begin() + 1,
                 parse_integer(parts[0]).value_or(0));
}

// "2.5E+05". From twelve digits on, a spreadsheet writes that form because it has rounded.
std::optional<std::string> without_exponent(std::string_view text) {
  constexpr std::int64_t most_exponent = 10;
  const std::vector<std::string> parts = split(lower_case(text), 'e');
  if (parts.size() != 2) return std::nullopt;
  const std::int64_t exponent = parse_integer(parts[1]).value_or(-1);
  std::string digits = parts[0];
  if (digits.size() > 1 && digits.find_first_of(".,") != 1) return std::nullopt;
  digits.erase(1, 1);
  if (exponent < 0 || exponent > most_exponent) return std::nullopt;
  const auto length = static_cast<std::size_t>(exponent) + 1;
  if (digits.find_first_not_of('0', length) < digits.size()) return std::nullopt;
  digits.resize(length, '0');
  return digits;
}

// Are the marks all one character, with three digits after each?
bool is_grouped(std::string_view digits) {
  const std::size_t first = digits.find_first_of(".,' ");
  if (first == std::string_view::npos) return true;
  if (first == 0 || first > 3 || digits.front() == '0' || (digits.size() - first) % 4 != 0)
    return false;
  for (std::size_t at = first; at < digits.size(); ++at) {
    if ((digits[at] == digits[first]) != ((at - first) % 4 == 0)) return false;
  }
  return true;
}

class OrderCells {
 public:
  explicit OrderCells(const SourceText& csv)
      : name_(csv.name), sheet_(read_csv(csv, needed_columns)) {
    find_columns();
    for (const CsvSheet::Row& row : sheet_.rows) {
      const std::vector<std::int64_t> parts = date_parts(cell(row, OrderColumn::date));
      if (date_order_ != DateOrder::unknown || parts.empty() || parts[0] > 31) continue;
      if (parts[0] > 12) date_order_ = DateOrder::day_first;
      if (parts[1] > 12) date_order_ = DateOrder::month_first;
    }
  }

  Orders orders() const {
    Orders all;
    for (const std::size_t column : others_)
      all.other_columns.push_back(sheet_.heading.cells[column]);
    std::map<std::int64_t, std::uint32_t> lines;
    for (const CsvSheet::Row& row : sheet_.rows) {
      const Order& order = all.rows.emplace_back(order_in(row));
      if (const auto [first, is_new] = lines.try_emplace(order.id, row.line); !is_new) {
        refuse({name_, row.line}, "batch.csv.id_twice", arg("id", order.id),
               arg("line", first->second));
      }
    }
    if (all.rows.empty()) refuse({name_}, "batch.csv.no_rows");
    return all;
  }

 private:
  void find_columns() {
    const std::vector<std::string>& names = sheet_.heading.cells;
    const Location where{name_, sheet_.heading.line};
    std::map<std::string, std::size_t> positions;
    for (std::size_t column = 0; column < names.size(); ++column) {
      if (names[column].empty()) continue;
      const std::string name = lower_case(names[column]);
      if (!positions.try_emplace(name, column).second)
        refuse(where, "batch.csv.column_twice", arg("column", names[column]));
      const auto* known = std::ranges::find(order_columns, name);
      if (known == order_columns.end()) {
        others_.push_back(column);
      } else {
        columns_[static_cast<OrderColumn>(known - order_columns.begin())] = column;
      }
    }
    for (const std::string_view name : needed_columns) {
      if (positions.contains(std::string(name))) continue;
      refuse(where, "batch.csv.no_column", arg("column", name), arg("columns", join(names)));
    }
  }

  const std::string& cell(const CsvSheet::Row& row, OrderColumn column) const {
    return row.cells[columns_.at(column)];
  }

  [[noreturn]] void refuse_cell(const CsvSheet::Row& row, OrderColumn column, std::string_view key,
                                std::int64_t limit = 0) const {
    const std::string& value = cell(row, column);
    refuse({name_, row.line}, value.empty() ? "batch.csv.empty_cell" : key,
           arg("column", order_columns.at(static_cast<std::size_t>(column))), arg("value", value),
           arg("limit", limit));
  }

  Date date_in(const CsvSheet::Row& row) const {
    if (const auto named = date_with_month_name(cell(row, OrderColumn::date))) return *named;
    std::vector<std::int64_t> parts = date_parts(cell(row, OrderColumn::date));
    if (!parts.empty() && parts[0] <= 31 && parts[2] > 31) {
      if (date_order_ == DateOrder::unknown && parts[0] != parts[1])
        refuse_cell(row, OrderColumn::date, "batch.csv.ambiguous_date");
      if (date_order_ == DateOrder::month_first) std::swap(parts[0], parts[1]);
      if (parts[1] > 12 && parts[0] <= 12)
        refuse_cell(row, OrderColumn::date, "batch.csv.mixed_dates");
      std::ranges::reverse(parts);
    }
    const std::optional<Date> date =
        parts.empty() ? std::nullopt : date_of(parts[0], parts[1], parts[2]);
    if (!date) refuse_cell(row, OrderColumn::date, "batch.csv.bad_date");
    return *date;
  }

  // "250000", "Rp 1.250.000", "1,250,000.00"
  std::int64_t number_in(const CsvSheet::Row& row, OrderColumn column, std::int64_t limit) const {
    std::string_view text = cell(row, column);
    const bool is_negative = text.starts_with('-');
    if (is_negative || text.starts_with('+')) text.remove_prefix(1);
    const bool is_rupiah = lower_case(text).starts_with("rp");
    if (is_rupiah) text = trim(text.substr(text.substr(2).starts_with('.') ? 3 : 2));
    if (text.starts_with('$')) text.remove_prefix(1);
    const std::optional<std::string> spelt_out = without_exponent(text);
    if (spelt_out) text = *spelt_out;

    const std::size_t mark = text.find_last_of(".,");
    if (mark != std::string_view::npos && (text.size() - mark != 4 || !is_grouped(text))) {
      if (text.find_first_not_of('0', mark + 1) < text.size())
        refuse_cell(row, column, "batch.csv.bad_number");
      text = text.substr(0, mark);
    } else if (mark != std::string_view::npos && mark == text.find_first_of(".,") && !is_rupiah &&
               (text[mark] == '.' || sheet_.separator != ',')) {
      refuse_cell(row, column, "batch.csv.ambiguous_number");
    }
    std::string digits(text);
    std::erase_if(digits, [](char letter) {
      return std::string_view(".,' ").find(letter) != std::string_view::npos;
    });
    if (digits.empty() || !is_grouped(text) ||
        digits.find_first_not_of("0123456789") < digits.size()) {
      refuse_cell(row, column, "batch.csv.bad_number");
    }
    const std::optional<std::int64_t> number = parse_integer(digits);
    if (!number || *number > limit) refuse_cell(row, column, "batch.csv.past_limit", limit);
    return is_negative ? -*number : *number;
  }

  Order order_in(const CsvSheet::Row& row) const {
    Order order{.id = number_in(row, OrderColumn::id, int64_max - 1),
                .date = date_in(row),
                .product = cell(row, OrderColumn::product),
                .qty = number_in(row, OrderColumn::qty, limits::quantity),
                .price = number_in(row, OrderColumn::price, limits::amount)};
    if (columns_.contains(OrderColumn::arrives) && !cell(row, OrderColumn::arrives).empty()) {
      const Entry arrives{
          "arrives", {name_, row.line}, Shape::scalar, {cell(row, OrderColumn::arrives)}};
      order.arrives = {{*arrives.read(types::duration()).number}};
    }
    for (const std::size_t column : others_) order.others.push_back(row.cells[column]);
    return order;
  }

  std::string name_;
  CsvSheet sheet_;
  std::map<OrderColumn, std::size_t> columns_;
  std::vector<std::size_t> others_;
  DateOrder date_order_{};
};

}  // namespace

Orders read_orders_csv(const SourceText& csv) {
  return OrderCells(csv).orders();
}

}  // namespace acklab::scenario
