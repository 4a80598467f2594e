#include "core/lake/sales.hpp"

#include <algorithm>

namespace acklab::lake {
namespace {

using scenario::SaleColumn;

std::int64_t Sale::* number_in(SaleColumn column) {
  constexpr std::array<std::int64_t Sale::*, 5> members{&Sale::id, nullptr, &Sale::harga,
                                                        &Sale::jumlah, &Sale::total};
  return members.at(static_cast<std::size_t>(column));
}

}  // namespace

std::string_view product_of(const Sale& sale) {
  return product_names.at(static_cast<std::size_t>(sale.produk));
}

std::vector<Sale> course_sales(std::int64_t count) {
  constexpr std::array<std::int64_t, 4> prices{45'000, 38'000, 16'000, 55'000};
  std::vector<Sale> sales;
  sales.reserve(static_cast<std::size_t>(count));
  std::uint64_t state = 777'001;
  for (std::int64_t id = 1; id <= count; ++id) {
    state = (state * 1'103'515'245 + 12'345) % (1U << 31U);
    const std::size_t product = (state >> 7U) % 4;
    const auto amount = static_cast<std::int64_t>((state >> 3U) % 3 + 1);
    sales.push_back({id, static_cast<Product>(product), prices.at(product), amount,
                     amount * prices.at(product)});
  }
  return sales;
}

scenario::SaleValue value_of(const Sale& sale, SaleColumn column) {
  if (column == SaleColumn::produk) return std::string(product_of(sale));
  return sale.*number_in(column);
}

void sort_by(std::vector<Sale>& sales, SaleColumn column) {
  if (column == SaleColumn::produk) {
    std::ranges::stable_sort(sales, {}, product_of);
  } else {
    std::ranges::stable_sort(sales, {}, number_in(column));
  }
}

}  // namespace acklab::lake
