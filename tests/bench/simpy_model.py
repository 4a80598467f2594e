"""The workload of floor.cpp in idiomatic SimPy. Time is in milliseconds.

The random stream is Python's, so the counts match the C++ models statistically, not exactly.
"""

import json
import random
import sys

import simpy
from simpy.events import ProcessGenerator

KEYS, PARTITIONS = 16, 4


def simulate(messages: int, seed: int) -> dict[str, int]:
    env = simpy.Environment()
    rng = random.Random(seed)
    backlogs = [simpy.Store(env) for _ in range(PARTITIONS)]
    seen = bytearray(messages)
    newest = [0] * KEYS
    duplicates = order_breaks = 0

    def hop() -> simpy.Timeout:
        return env.timeout(rng.uniform(1, 3))

    def producer() -> ProcessGenerator:
        for message in range(messages):
            env.process(send(message, rng.randrange(KEYS)))
            yield env.timeout(1)

    def send(message: int, key: int) -> ProcessGenerator:
        ack = env.event()
        while not ack.triggered:
            env.process(broker(message, key, ack))
            yield ack | env.timeout(50)

    def broker(message: int, key: int, ack: simpy.Event) -> ProcessGenerator:
        yield hop()
        backlogs[key % PARTITIONS].put((message, key))
        if rng.random() >= 0.01:
            yield hop()
            ack.succeed()

    def consumer(backlog: simpy.Store) -> ProcessGenerator:
        nonlocal duplicates, order_breaks
        while True:
            message, key = yield backlog.get()
            yield hop()  # deliver
            yield env.timeout(1)  # process
            if seen[message]:
                duplicates += 1
            elif message < newest[key]:
                order_breaks += 1
            else:
                newest[key] = message
            seen[message] = 1
            yield hop()  # commit

    env.process(producer())
    for backlog in backlogs:
        env.process(consumer(backlog))
    env.run()
    return {
        "messages": messages,
        "duplicates": duplicates,
        "lost": seen.count(0),
        "order_breaks": order_breaks,
    }


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(f"usage: {sys.argv[0]} MESSAGES SEED")
    print(json.dumps(simulate(int(sys.argv[1]), int(sys.argv[2]))))
