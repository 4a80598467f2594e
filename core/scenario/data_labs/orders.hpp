#pragma once

#include <vector>

#include "core/scenario/batch_settings.hpp"
#include "core/scenario/reading/document.hpp"

// Where the batch lab's orders come from.
namespace acklab::scenario {

// The four of the course.
Orders course_orders();

// A user's CSV, with the columns id, date, product, qty and price, and perhaps arrives and others.
Orders read_orders_csv(const SourceText& csv);

// Adds each [[order]], puts all in the order that they arrive, and checks the limits.
Orders with_written_orders(Orders orders, const std::vector<Table>& tables, const Location& file);

// Those that have an order, ascending.
std::vector<Date> dates_of(const Orders& orders);

}  // namespace acklab::scenario
