#pragma once

#include <array>
#include <span>
#include <vector>

#include "core/scenario/lake_settings.hpp"

// The course's rows.
namespace acklab::lake {

enum class Product : std::uint8_t { kopi_gayo, kopi_toraja, teh_melati, cangkir_keramik };

inline constexpr auto product_names = std::to_array<std::string_view>(
    {"Kopi Gayo 250g", "Kopi Toraja 200g", "Teh Melati 100g", "Cangkir Keramik"});

struct Sale {
  std::int64_t id = 0;
  Product produk{};
  std::int64_t harga = 0;
  std::int64_t jumlah = 0;
  std::int64_t total = 0;

  friend bool operator==(const Sale&, const Sale&) = default;
};

// The first so many, whose ids count from 1.
std::vector<Sale> course_sales(std::int64_t count);

std::string_view product_of(const Sale& sale);
scenario::SaleValue value_of(const Sale& sale, scenario::SaleColumn column);
void sort_by(std::vector<Sale>& sales, scenario::SaleColumn column);

}  // namespace acklab::lake
