#pragma once

#include <string>
#include <vector>

#include "core/scenario/settings/resolver.hpp"

// What each vendor's software does with its settings before anything runs: it refuses some
// combinations, and changes some defaults. Each function throws BadInput with the vendor's error.
namespace acklab::scenario {

using Warnings = std::vector<std::string>;

void apply_kafka_cluster_rules(Resolver& resolver, VendorDraft& draft);
void apply_kafka_producer_rules(Resolver& resolver, VendorDraft& draft, Warnings& warnings);
void apply_kafka_consumer_rules(Resolver& resolver, VendorDraft& draft, ConsumerSettings& consumer,
                                Warnings& warnings);

void apply_rabbitmq_queue_rules(Resolver& resolver, VendorDraft& draft, Warnings& warnings);

void apply_sqs_queue_rules(const Resolver& resolver, const SqsSettings& sqs);
void apply_sqs_producer_rules(const Resolver& resolver, const SqsSettings& sqs, bool keyed);

}  // namespace acklab::scenario
