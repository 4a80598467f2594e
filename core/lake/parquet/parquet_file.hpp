#pragma once

#include <memory>
#include <string>

#include "core/lake/sales.hpp"

namespace acklab::lake {

struct ColumnChunk {
  std::int64_t bytes = 0;
  scenario::SaleValue min;
  scenario::SaleValue max;
};

struct RowGroup {
  std::int64_t rows = 0;
  std::int64_t bytes = 0;
  std::array<ColumnChunk, scenario::sale_columns.size()> columns;

  const ColumnChunk& operator[](scenario::SaleColumn column) const {
    return columns.at(static_cast<std::size_t>(column));
  }
};

// A real Parquet file. All but its bytes is what Arrow reads back from them.
struct ParquetFile {
  std::string bytes;
  std::int64_t footer_bytes = 0;
  std::vector<RowGroup> groups;
  std::vector<Sale> rows;

  std::int64_t size() const { return std::ssize(bytes); }
};

// As pyarrow writes them by default. A search asks for the same files again and again, so recent
// ones are remembered. Safe on any thread.
std::shared_ptr<const ParquetFile> write_parquet(std::span<const Sale> rows,
                                                 std::int64_t rows_per_group);

// Throws std::runtime_error unless the bytes are such a file.
std::shared_ptr<const ParquetFile> read_parquet(std::string bytes);

}  // namespace acklab::lake
