"""Random scenario files whose outcome owes nothing to timing.

The queue is filled before its one consumer starts, faults name messages, and a handler takes far
longer than the network, so the prefetch buffer is as full as it will get when a handler ends.
"""

import json
from random import Random

type Table = dict[str, object]

CONSUMER_FAULTS: list[Table] = [
    {"fail": "handler"},
    {"fail": "handler"},
    {"fail": "handler"},
    {"crash": "consumer", "step": "before-effect"},
    {"crash": "consumer", "step": "after-effect"},
    {"crash": "consumer", "step": "after-ack"},
    {"drop": "ack"},
]
PRODUCER_FAULTS: list[Table] = [{"drop": "publish"}, {"drop": "publish-ack"}]


def scenario(seed: int, number: int) -> str:
    dice = Random(f"{seed}/{number}")
    messages = dice.randint(3, 10)
    rabbitmq = _rabbitmq(dice, messages)
    is_bounded = "x-max-length" in rabbitmq
    kinds = CONSUMER_FAULTS if is_bounded else CONSUMER_FAULTS + PRODUCER_FAULTS
    faults = [_fault(dice, dice.choice(kinds), messages) for _ in range(dice.randint(1, 4))]
    classic: Table = {"name": "classic", "rabbitmq.x-queue-type": "classic"}
    quorum: Table = {
        "name": "quorum",
        "rabbitmq.x-queue-type": "quorum",
        "rabbitmq.x-delivery-limit": dice.choice([-1, -1, 0, 1, 1, 2, 3, 20]),
    }
    if is_bounded:
        overflows = ["drop-head", "reject-publish"]
        quorum["rabbitmq.x-overflow"] = dice.choice(overflows)
        classic["rabbitmq.x-overflow"] = dice.choice([*overflows, "reject-publish-dlx"])

    tables: list[tuple[str, Table]] = [
        ("", {"title": f"Case {number} of seed {seed}", "broker": "rabbitmq"}),
        ("[workload]", {"messages": messages}),
        ("[producer]", {"resends": 0 if is_bounded else dice.choice([0, 1, "forever"])}),
        ("[consumer]", _consumer(dice)),
        ("[rabbitmq]", rabbitmq),
        *(("[[fault]]", fault) for fault in faults),
        ("[[lane]]", classic),
        ("[[lane]]", quorum),
    ]
    return "\n".join(
        header + "\n" + "".join(f"{key} = {json.dumps(value)}\n" for key, value in table.items())
        for header, table in tables
    ).lstrip()


def _rabbitmq(dice: Random, messages: int) -> Table:
    table: Table = {
        "prefetch_count": dice.choice([0, 1, 1, 2, 3, 5]),
        "requeue_with": dice.choice(["nack", "reject"]),
    }
    if dice.random() < 0.85:
        table["x-dead-letter-exchange"] = "dlx"
    if dice.random() < 0.25:
        table["x-max-length"] = dice.randint(max(1, messages - 4), messages)
    return table


def _consumer(dice: Random) -> Table:
    table: Table = {
        "start": "1m",
        "work": "100ms",
        "ack": dice.choice(["after"] * 5 + ["after-batch"] * 3 + ["before", "auto"]),
        "on_error": dice.choice(["retry"] * 4 + ["dead-letter", "skip"]),
    }
    if table["on_error"] == "retry" and dice.random() < 0.3:
        table["max_attempts"] = dice.randint(1, 3)
    return table


def _fault(dice: Random, kind: Table, messages: int) -> Table:
    attempt = dice.choice([1, 1, 1, 1, 2, [1, 2], [1, 2], [1, 2, 3]])
    return kind | {"message": dice.randint(1, messages), "attempt": attempt}
