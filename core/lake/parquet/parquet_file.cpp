#include "core/lake/parquet/parquet_file.hpp"

#include <algorithm>
#include <map>
#include <mutex>

#include <arrow/array.h>
#include <arrow/builder.h>
#include <arrow/io/memory.h>
#include <arrow/table.h>
#include <parquet/arrow/reader.h>
#include <parquet/arrow/writer.h>
#include <parquet/exception.h>
#include <parquet/metadata.h>
#include <parquet/statistics.h>

#include "core/scenario/limits.hpp"
#include "core/sim/require.hpp"

namespace acklab::lake {
namespace {

constexpr std::size_t most_rows_remembered = 4'000'000;
constexpr int produk_column = static_cast<int>(scenario::SaleColumn::produk);

std::shared_ptr<arrow::Schema> sales_schema() {
  arrow::FieldVector fields;
  for (const std::string_view name : scenario::sale_columns) {
    fields.push_back(arrow::field(std::string(name),
                                  fields.size() == produk_column ? arrow::utf8() : arrow::int64()));
  }
  return arrow::schema(fields);
}

std::shared_ptr<arrow::Table> table_of(std::span<const Sale> rows) {
  const auto column = [&](auto builder, auto cell) {
    for (const Sale& sale : rows) PARQUET_THROW_NOT_OK(builder.Append(std::invoke(cell, sale)));
    PARQUET_ASSIGN_OR_THROW(std::shared_ptr<arrow::Array> array, builder.Finish());
    return array;
  };
  const auto numbers = [&](std::int64_t Sale::* cell) {
    return column(arrow::Int64Builder(), cell);
  };
  return arrow::Table::Make(sales_schema(),
                            {numbers(&Sale::id), column(arrow::StringBuilder(), product_of),
                             numbers(&Sale::harga), numbers(&Sale::jumlah), numbers(&Sale::total)});
}

std::string encode(std::span<const Sale> rows, std::int64_t rows_per_group) {
  // Where pyarrow's defaults are not the C++ library's.
  const auto properties = parquet::WriterProperties::Builder()
                              .compression(parquet::Compression::SNAPPY)
                              ->disable_write_page_index()
                              ->build();
  const auto arrow_properties = parquet::ArrowWriterProperties::Builder().store_schema()->build();
  PARQUET_ASSIGN_OR_THROW(const auto sink, arrow::io::BufferOutputStream::Create());
  PARQUET_THROW_NOT_OK(parquet::arrow::WriteTable(*table_of(rows), arrow::default_memory_pool(),
                                                  sink, rows_per_group, properties,
                                                  arrow_properties));
  PARQUET_ASSIGN_OR_THROW(const auto buffer, sink->Finish());
  return buffer->ToString();
}

ColumnChunk chunk_of(const parquet::ColumnChunkMetaData& chunk) {
  const std::shared_ptr<parquet::Statistics> statistics = chunk.statistics();
  sim::require(statistics != nullptr && statistics->HasMinMax(), "a column has no statistics");
  if (chunk.type() == parquet::Type::BYTE_ARRAY) {
    return {chunk.total_compressed_size(), statistics->EncodeMin(), statistics->EncodeMax()};
  }
  sim::require(chunk.type() == parquet::Type::INT64, "a column is of another type");
  const auto& numbers = static_cast<const parquet::Int64Statistics&>(*statistics);
  return {chunk.total_compressed_size(), numbers.min(), numbers.max()};
}

std::vector<RowGroup> groups_in(const parquet::FileMetaData& footer) {
  std::vector<RowGroup> groups;
  for (int index = 0; index < footer.num_row_groups(); ++index) {
    const auto stored = footer.RowGroup(index);
    RowGroup& group = groups.emplace_back(stored->num_rows());
    for (int column = 0; ColumnChunk& chunk : group.columns) {
      chunk = chunk_of(*stored->ColumnChunk(column++));
      group.bytes += chunk.bytes;
    }
  }
  return groups;
}

std::vector<Sale> sales_in(const arrow::Table& table) {
  sim::require(table.schema()->Equals(*sales_schema()), "the columns are not the course's");
  PARQUET_ASSIGN_OR_THROW(const auto batch, table.CombineChunksToBatch());
  const auto numbers = [&](int column) {
    return std::static_pointer_cast<arrow::Int64Array>(batch->column(column));
  };
  const std::array columns{numbers(0), numbers(2), numbers(3), numbers(4)};
  const auto names = std::static_pointer_cast<arrow::StringArray>(batch->column(produk_column));
  std::vector<Sale> sales;
  sales.reserve(static_cast<std::size_t>(batch->num_rows()));
  for (std::int64_t row = 0; row < batch->num_rows(); ++row) {
    const auto* name = std::ranges::find(product_names, names->GetView(row));
    sim::require(name != product_names.end(), "a product is not the course's");
    sales.push_back({columns[0]->Value(row), static_cast<Product>(name - product_names.begin()),
                     columns[1]->Value(row), columns[2]->Value(row), columns[3]->Value(row)});
  }
  return sales;
}

class RecentFiles {
 public:
  using Key = std::pair<std::uint64_t, std::int64_t>;

  static Key key_of(std::span<const Sale> rows, std::int64_t rows_per_group) {
    std::uint64_t ids = 0;
    for (const Sale& sale : rows) ids = ids * 1'000'003 + static_cast<std::uint64_t>(sale.id);
    return {ids, rows_per_group};
  }

  std::shared_ptr<const ParquetFile> find(const Key& key) {
    const std::scoped_lock lock(mutex_);
    const auto found = files_.find(key);
    return found == files_.end() ? nullptr : found->second;
  }

  void keep(const Key& key, std::shared_ptr<const ParquetFile> file) {
    const std::scoped_lock lock(mutex_);
    if (rows_ > most_rows_remembered) {
      files_.clear();
      rows_ = 0;
    }
    // A small file's footer weighs as much as some dozens of rows.
    rows_ += file->rows.size() + 50 * file->groups.size();
    files_[key] = std::move(file);
  }

 private:
  std::mutex mutex_;
  std::map<Key, std::shared_ptr<const ParquetFile>> files_;
  std::size_t rows_ = 0;
};

}  // namespace

std::shared_ptr<const ParquetFile> read_parquet(std::string bytes) {
  auto file = std::make_shared<ParquetFile>(std::move(bytes));
  try {
    const auto input =
        std::make_shared<arrow::io::BufferReader>(std::make_shared<arrow::Buffer>(file->bytes));
    PARQUET_ASSIGN_OR_THROW(const auto reader,
                            parquet::arrow::OpenFile(input, arrow::default_memory_pool()));
    const auto footer = reader->parquet_reader()->metadata();
    sim::require(footer->num_rows() > 0 && footer->num_rows() <= scenario::limits::lake_rows,
                 "it has no rows, or too many");
    PARQUET_ASSIGN_OR_THROW(const auto table, reader->ReadTable());
    file->rows = sales_in(*table);
    file->groups = groups_in(*footer);
    file->footer_bytes = footer->size();
  } catch (const std::exception& error) {
    throw std::runtime_error(error.what());
  }
  return file;
}

std::shared_ptr<const ParquetFile> write_parquet(std::span<const Sale> rows,
                                                 std::int64_t rows_per_group) {
  static RecentFiles recent;
  rows_per_group = std::min(rows_per_group, std::ssize(rows));
  const RecentFiles::Key key = RecentFiles::key_of(rows, rows_per_group);
  std::shared_ptr<const ParquetFile> file = recent.find(key);
  if (file && std::ranges::equal(file->rows, rows)) return file;
  file = read_parquet(encode(rows, rows_per_group));
  recent.keep(key, file);
  return file;
}

}  // namespace acklab::lake
