"""A lane of a scenario file, as the `observe` program resolves it, and what can be seen of it."""

import json
import subprocess
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal


class UnplayableError(Exception):
    """The scenario asks for something that this driver cannot do to a real server."""


@dataclass(frozen=True)
class Message:
    id: int
    due_ms: int
    work_ms: int
    ttl_ms: int | None
    routing_key: str
    persistent: bool


@dataclass(frozen=True)
class Fault:
    verb: str
    site: str
    message: int
    attempts: list[int]  # empty means every one
    down_ms: int | None  # None is forever


@dataclass(frozen=True)
class ProducerSettings:
    confirms: bool
    mandatory: bool
    resends: int | None  # None is forever
    timeout_ms: int


@dataclass(frozen=True)
class QueueSettings:
    exchange_type: Literal["direct", "fanout"]
    binding_key: str
    durable: bool
    quorum: bool
    delivery_limit: int | None
    dead_letter_exchange: bool
    ttl_ms: int | None
    max_length: int | None
    overflow: Literal["drop-head", "reject-publish", "reject-publish-dlx"]
    single_active_consumer: bool


@dataclass(frozen=True)
class ConsumerSettings:
    count: int
    start_ms: int
    ack: Literal["before", "after", "after-batch", "contiguous", "auto"]
    on_error: Literal["retry", "dead-letter", "skip"]
    max_attempts: int | None
    prefetch: int
    requeue_with: Literal["nack", "reject"]


@dataclass(frozen=True)
class Handling:
    message: int
    consumer: int
    redelivered: bool
    delivery_count: int  # the x-delivery-count header, which only quorum queues set

    def __repr__(self) -> str:
        return (
            f"{self.message}{'*' * self.redelivered}{self.delivery_count or ''}"
            f"{f'@{self.consumer}' if self.consumer > 1 else ''}"
        )


@dataclass(frozen=True)
class Mishap:
    message: int
    reason: str

    def __repr__(self) -> str:
        return f"{self.message} {self.reason}"


@dataclass
class Observations:
    refused: list[Mishap] = field(default_factory=list)  # publishes, nacked or returned
    handled: list[Handling] = field(default_factory=list)
    dead_letters: list[Mishap] = field(default_factory=list)
    left: list[int] = field(default_factory=list)  # in the queue at the end, ascending


@dataclass(frozen=True)
class Case:
    name: str
    messages: dict[int, Message]  # by id, in the order that they fall due
    faults: list[Fault]
    producer: ProducerSettings
    queue: QueueSettings
    consumer: ConsumerSettings

    @property
    def has_ttl(self) -> bool:
        return self.queue.ttl_ms is not None or any(
            message.ttl_ms is not None for message in self.messages.values()
        )


def simulate(observe: Path, file: Path) -> list[tuple[Case, Observations]]:
    """Each lane of the file, with what the simulator made of it."""
    result = subprocess.run([observe, file], capture_output=True, text=True, check=False)
    if result.returncode != 0:
        raise UnplayableError(result.stderr.strip() or f"observe ended with {result.returncode}")
    return [_parse(file, line) for line in result.stdout.splitlines()]


def _parse(file: Path, line: str) -> tuple[Case, Observations]:
    lane = json.loads(line)
    case = Case(
        name=f"{file} [{lane['lane']}]",
        messages={message["id"]: Message(**message) for message in lane["messages"]},
        faults=[Fault(**fault) for fault in lane["faults"]],
        producer=ProducerSettings(**lane["producer"]),
        queue=QueueSettings(**lane["queue"]),
        consumer=ConsumerSettings(**lane["consumer"]),
    )
    seen = lane["simulated"]
    return case, Observations(
        refused=[Mishap(**mishap) for mishap in seen["refused"]],
        handled=[Handling(**handling) for handling in seen["handled"]],
        dead_letters=[Mishap(**mishap) for mishap in seen["dead_letters"]],
        left=seen["left"],
    )
