// The program's operator new and delete. A search or a sweep builds and tears down a whole model
// for each run, and a third of its time went to malloc. So each thread keeps small blocks for
// reuse. Every block comes from malloc, so any thread may keep it or free it.

#include <array>
#include <cstdint>
#include <cstdlib>
#include <new>
#include <utility>

namespace {

constexpr std::size_t shelf_count = 64;
constexpr std::uint32_t blocks_per_shelf = 128;

// Blocks hold 8, 24, 40, ... bytes, which with malloc's own word wastes nothing.
constexpr std::size_t block_size(std::size_t shelf) {
  return (shelf * 16) + 8;
}

constexpr std::size_t shelf_for(std::size_t size) {
  return (size + 7) / 16;
}

constexpr std::size_t largest_kept = block_size(shelf_count - 1);

struct Spare {
  Spare* next;
};

struct Shelf {
  Spare* first = nullptr;
  std::uint32_t room = 0;
};

constinit thread_local std::array<Shelf, shelf_count> shelves;

// A thread's shelves have room only while this lives, so nothing is left on them when it ends.
struct OpenShelves {
  OpenShelves() { shelves.fill({.room = blocks_per_shelf}); }
  OpenShelves(const OpenShelves&) = delete;
  OpenShelves& operator=(const OpenShelves&) = delete;
  ~OpenShelves() {
    for (Shelf& shelf : shelves) {
      while (shelf.first != nullptr) std::free(std::exchange(shelf.first, shelf.first->next));
      shelf.room = 0;
    }
  }
};

[[gnu::noinline]] void* fresh_block(std::size_t size) {
  thread_local const OpenShelves open;
  void* block = std::malloc(size);
  if (block == nullptr) throw std::bad_alloc();
  return block;
}

}  // namespace

void* operator new(std::size_t size) {
  if (size > largest_kept) return fresh_block(size);
  Shelf& shelf = shelves[shelf_for(size)];
  if (shelf.first == nullptr) return fresh_block(block_size(shelf_for(size)));
  ++shelf.room;
  return std::exchange(shelf.first, shelf.first->next);
}

void operator delete(void* block) noexcept {
  std::free(block);
}

void operator delete(void* block, std::size_t size) noexcept {
  if (block == nullptr || size > largest_kept || shelves[shelf_for(size)].room == 0) {
    return std::free(block);
  }
  Shelf& shelf = shelves[shelf_for(size)];
  --shelf.room;
  shelf.first = new (block) Spare{shelf.first};
}
