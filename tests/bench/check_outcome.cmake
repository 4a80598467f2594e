# Fails unless the JSON file REPORT shows all MESSAGES drained, none lost and about 1% duplicates.
# A quick run that did less than the whole workload must not pass for a fast one.
file(READ "${REPORT}" report)
string(JSON status GET "${report}" status)
string(JSON sent GET "${report}" sent)
string(JSON duplicates GET "${report}" duplicates)
string(JSON lost LENGTH "${report}" lost)
string(JSON pending LENGTH "${report}" pending)
message(STATUS "${status}: ${sent} sent, ${lost} lost, ${pending} pending, ${duplicates} duplicates")

math(EXPR fewest "${MESSAGES} * 8 / 1000")
math(EXPR most "${MESSAGES} * 12 / 1000")
if(NOT status STREQUAL "drained" OR NOT sent EQUAL MESSAGES OR lost OR pending
   OR duplicates LESS fewest OR duplicates GREATER most)
  message(FATAL_ERROR "expected ${MESSAGES} drained, with ${fewest} to ${most} duplicates")
endif()
