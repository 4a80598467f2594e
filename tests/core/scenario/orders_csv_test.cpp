#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <fmt/format.h>

#include "core/scenario/data_labs/orders.hpp"

namespace acklab::scenario {
namespace {

// "1 2026-01-10 Kopi 2 45000; …"
std::string orders_in(const std::string& csv) {
  std::string told;
  for (const Order& order : read_orders_csv({"o.csv", csv}).rows) {
    told += fmt::format("{} {} {} {} {}; ", order.id, spell_date(order.date), order.product,
                        order.qty, order.price);
  }
  return told;
}

std::string under_heading(const std::string& rows) {
  return "id,date,product,qty,price\n" + rows;
}

TEST_CASE("Orders read the same however a spreadsheet saved them") {
  const std::string csv = GENERATE(
      under_heading("1,2026-01-20,Kopi Susu,2,1250000\n"),
      "\xEF\xBB\xBFID, Date ,Product,QTY,Price\r\n1, 2026-01-20 , Kopi Susu ,2,1250000\r\n\r\n",
      "Sales of January\n\nid;date;product;qty;price\n;;;;\n1;20/01/2026;Kopi Susu;2;Rp 1.250.000",
      "price\tqty\tproduct\tdate\tid\r1250000\t2\tKopi Susu\t1/20/2026 14:05\t1\r",
      under_heading("1,20 Jan 2026,\"Kopi Susu\",2.0,\"1,250,000.00\""),
      under_heading("1,\"January 20, 2026\",Kopi\u00A0Susu,2E+00,1.25E+06"),
      under_heading("1,20-Januari-2026,Kopi Susu,2,1\u202F250\u202F000"));
  CAPTURE(csv);
  CHECK(orders_in(csv) == "1 2026-01-20 Kopi Susu 2 1250000; ");
}

TEST_CASE("One date that can be read in only one way settles the others") {
  CHECK(orders_in(under_heading("1,02/03/2026,é,1,5\n2,13/03/2026,b,1,5")) ==
        "1 2026-03-02 é 1 5; 2 2026-03-13 b 1 5; ");
}

TEST_CASE("A cell that is wrong or ambiguous is refused with its line and cause") {
  const auto [rows, error] = GENERATE(table<const char*, const char*>({
      {"1,02/03/2026,a,1,5", "o.csv:2: \"02/03/2026\" could have its day or its month first"},
      {"1,13/01/2026,a,1,5\n2,01/14/2026,a,1,5",
       "o.csv:3: \"01/14/2026\" has its day and month the other way"},
      {"1,2026-02-30,a,1,5", "o.csv:2: date takes a day"},
      {"1,10 Jan 26,a,1,5", "o.csv:2: date takes a day"},
      {"1,2026-01-10,a,1,250.000", "o.csv:2: the mark in the price"},
      {"1,2026-01-10,a,1,4.5", "o.csv:2: price takes a whole number"},
      {"1,2026-01-10,a,1,4.55E+01", "o.csv:2: price takes a whole number"},
      {"1.23457E+11,2026-01-10,a,1,5", "o.csv:2: id takes a whole number"},
      {"1,2026-01-10,\"a\nb\",1,5\n\n2,2026-01-10,a,,5", "o.csv:5: qty is empty"},
      {"1,2026-01-10,a,1,5\n1,2026-01-10,a,1,5", "o.csv:3: the id 1 is on line 2 too"},
      {"1,2026-01-10,a, b,1,5", "o.csv:2: this row has 6 cells"},
      {"1,2026-01-10,caf\xE9,1,5", "UTF-8"},
      {"", "no orders"},
  }));
  CHECK_THROWS_WITH(orders_in(under_heading(rows)), Catch::Matchers::ContainsSubstring(error));
}

}  // namespace
}  // namespace acklab::scenario
