#include "core/scenario/data_labs/orders.hpp"

#include <algorithm>
#include <set>

#include "core/scenario/limits.hpp"

namespace acklab::scenario {
namespace {

using text::arg;

Order read_order(const Table& table, std::int64_t next_id) {
  table.allow_only({"id", "date", "product", "qty", "price", "arrives"});
  const auto needed = [&](std::string_view key) -> const Entry& {
    const Entry* entry = table.find(key);
    if (entry == nullptr) refuse(table.where, "batch.order.needs", arg("key", key));
    return *entry;
  };
  Order order{
      .id = table.number("id", types::number(0, int64_max - 1)).value_or(next_id),
      .product = needed("product").read(types::free_text()).text,
      .qty = table.number("qty", types::number(-limits::quantity, limits::quantity)).value_or(1),
      .price = *needed("price").read(types::number(-limits::amount, limits::amount)).number,
      .arrives = table.instant("arrives").value_or(sim::Instant{})};
  order.date = {static_cast<std::uint32_t>(*needed("date").read(types::date()).number)};
  return order;
}

std::int64_t bytes_in(const std::vector<std::string>& texts) {
  std::int64_t bytes = 0;
  for (const std::string& text : texts) bytes += std::ssize(text);
  return bytes;
}

void check_limits(const Orders& orders, const Location& file) {
  if (std::ssize(orders.rows) > limits::orders)
    refuse(file, "batch.limit.orders", arg("limit", limits::orders));
  if (std::ssize(dates_of(orders)) > limits::dates)
    refuse(file, "batch.limit.dates", arg("limit", limits::dates));
  if (bytes_in(orders.other_columns) > limits::order_bytes)
    refuse(file, "batch.limit.heading", arg("limit", limits::order_bytes));
  Money worth = 0;
  for (const Order& order : orders.rows) {
    if (std::ssize(order.product) + bytes_in(order.others) > limits::order_bytes)
      refuse(file, "batch.limit.text", arg("id", order.id), arg("limit", limits::order_bytes));
    worth += std::abs(order.revenue());
    if (worth > limits::revenue) refuse(file, "batch.limit.revenue", arg("limit", limits::revenue));
  }
}

}  // namespace

Orders course_orders() {
  const Date first = *date_of(2026, 1, 10);
  const Date second = days_after(first, 1);
  return {{{1, first, "Kemeja Batik", 1, 250'000},
           {2, first, "Kain Songket", 2, 180'000},
           {3, second, "Blouse Katun", 1, 120'000},
           {4, second, "Seluar Linen", 2, 210'000}}};
}

Orders with_written_orders(Orders orders, const std::vector<Table>& tables, const Location& file) {
  std::set<std::int64_t> ids{};
  for (const Order& order : orders.rows) ids.insert(order.id);
  for (const Table& table : tables) {
    Order order = read_order(table, ids.empty() ? 1 : std::min(*ids.rbegin(), int64_max - 1) + 1);
    if (!ids.insert(order.id).second)
      refuse(table.where, "batch.order.id_taken", arg("id", order.id));
    order.others.resize(orders.other_columns.size());
    orders.rows.push_back(std::move(order));
  }
  std::ranges::stable_sort(orders.rows, {}, &Order::arrives);
  check_limits(orders, file);
  return orders;
}

std::vector<Date> dates_of(const Orders& orders) {
  std::set<Date> dates;
  for (const Order& order : orders.rows) dates.insert(order.date);
  return {dates.begin(), dates.end()};
}

}  // namespace acklab::scenario
