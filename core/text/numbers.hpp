#pragma once

#include <cstdint>
#include <string>

// Numbers as the language in use writes them. What is typed or parsed never comes from here.
namespace acklab::text {

std::string grouped(std::int64_t number);           // "−1,200", or "−1.200"
std::string decimal(double number, int places);     // "2.50", or "2,50"
std::string with_decimal_mark(std::string digits);  // of "2.5", as fmt writes it

}  // namespace acklab::text
