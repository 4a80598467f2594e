#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "core/store/order_store.hpp"

namespace acklab::store {
namespace {

using Ids = std::vector<MessageId>;

constexpr sim::Instant at(std::int64_t second) {
  return {sim::seconds(second)};
}

constexpr Payment first{{1}, "a", 100};
constexpr Payment second{{2}, "a", 30};

TEST_CASE("Each way of writing treats a repeat in its own way") {
  const auto store = business_store(GENERATE(Backend::sqlite, Backend::memory));
  SECTION("append adds it again") {
    store->append(first);
    store->append(first);
    CHECK(store->total() == 200);
  }
  SECTION("upsert and dedup change nothing") {
    CHECK(store->upsert(first));
    CHECK_FALSE(store->upsert(first));
    CHECK(store->append_once(second, at(0)));
    CHECK_FALSE(store->append_once(second, at(1)));
    CHECK(store->total() == 130);
  }
  SECTION("overwrite puts back the old value") {
    CHECK(store->overwrite(first));
    CHECK_FALSE(store->overwrite(first));
    CHECK(store->overwrite(second));
    CHECK(store->overwrite(first));
    CHECK(store->total() == 100);
  }
}

TEST_CASE("An overdraft is refused, and a credit never is") {
  const auto store = business_store(GENERATE(Backend::sqlite, Backend::memory));
  CHECK(store->adjust_balance({{1}, "a", -50}, 50) == 0);
  CHECK_FALSE(store->adjust_balance({{2}, "a", -1}, 50));
  CHECK(store->adjust_balance({{3}, "b", 5}, -20) == -15);
  CHECK(store->total() == -15);
}

TEST_CASE("A claim is held until it is done, released or old enough") {
  const auto store = business_store(GENERATE(Backend::sqlite, Backend::memory));
  CHECK(store->claim({1}, at(10), {}) == Claim::taken);
  CHECK(store->claim({1}, at(20), at(9)) == Claim::held);
  CHECK(store->claim({1}, at(20), at(10)) == Claim::taken_over);
  CHECK(store->release_claim({1}));
  CHECK_FALSE(store->complete_claim({1}, at(30)));
  CHECK(store->claim({1}, at(99), at(98)) == Claim::done);
  CHECK_FALSE(store->release_claim({1}));
}

TEST_CASE("Markers are purged by age, and given back in order of id") {
  const auto store = business_store(GENERATE(Backend::sqlite, Backend::memory));
  store->mark({3}, at(1));
  store->mark({2}, at(2));
  store->mark({1}, at(3));
  CHECK(store->oldest_marker() == at(1));
  CHECK(store->purge_markers(at(2)) == Ids{{2}, {3}});
  CHECK(store->oldest_marker() == at(3));
  CHECK_FALSE(store->is_marked({2}));
}

TEST_CASE("A key is a value, whatever SQL it looks like") {
  const auto store = business_store(Backend::sqlite);
  CHECK(store->overwrite({{1}, "'); DROP TABLE latest; --", 7}));
  CHECK(store->total() == 7);
}

TEST_CASE("The outbox gives unsent rows in commit order, which is not the order of their ids") {
  const auto store = order_store(GENERATE(Backend::sqlite, Backend::memory));
  const std::int64_t slow = store->next_outbox_id();
  const OutboxRow quick = store->commit_order_and_event(second, store->next_outbox_id());
  store->commit_order_and_event(first, slow);
  REQUIRE(store->unsent_after(0).size() == 2);
  CHECK(store->unsent_after(0).front().id == 2);
  CHECK(store->unsent_after(2).empty());
  store->mark_sent(quick);
  CHECK(store->unsent_after(0).front().message == first.message);
}

}  // namespace
}  // namespace acklab::store
