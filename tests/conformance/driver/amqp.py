"""One case's exchange, queues and connections on the real server. All use of pika is here."""

import socket
import time
import uuid
from collections import deque
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import Any

import pika  # type: ignore[import-untyped]

from .case import Case, Message, Mishap
from .server import HOST

# A queue with no dead-letter exchange drops messages without a trace. One that stays missing for
# this long, and for this many round trips, is taken to be gone.
PATIENCE_S = 1.5
PATIENCE_ROUNDS = 40
SETTLE_LIMIT_S = 60


@dataclass(frozen=True)
class Delivery:
    message: int
    tag: int
    redelivered: bool
    delivery_count: int


def _connect(port: int) -> pika.BlockingConnection:
    return pika.BlockingConnection(pika.ConnectionParameters(HOST, port, heartbeat=0))


class Subscription:
    """A consumer's connection, with what it has been sent and not yet answered."""

    def __init__(self, port: int, queue: str, prefetch: int, auto_ack: bool) -> None:
        self.buffer: deque[Delivery] = deque()
        self.unacked: set[int] = set()
        self.acked = 0
        self._limit = 0 if auto_ack else prefetch
        self._auto_ack = auto_ack
        self._connection = _connect(port)
        self._channel = self._connection.channel()
        self._channel.basic_qos(prefetch_count=prefetch)
        self._channel.basic_consume(queue, self._on_delivery, auto_ack=auto_ack)
        self._queue = queue

    @property
    def is_open(self) -> bool:
        return bool(self._connection.is_open)

    @property
    def is_full(self) -> bool:
        return 0 < self._limit <= len(self.unacked)

    def ack(self, delivery: Delivery, multiple: bool = False) -> None:
        self._channel.basic_ack(delivery.tag, multiple)
        tags = {tag for tag in self.unacked if tag <= delivery.tag} if multiple else {delivery.tag}
        self.unacked -= tags
        self.acked += len(tags)

    def nack(self, delivery: Delivery, requeue: bool) -> None:
        self._channel.basic_nack(delivery.tag, requeue=requeue)
        self.unacked.remove(delivery.tag)

    def reject(self, delivery: Delivery, requeue: bool) -> None:
        self._channel.basic_reject(delivery.tag, requeue=requeue)
        self.unacked.remove(delivery.tag)

    def receive(self) -> None:
        """Takes in deliveries, after a round trip that follows all that this channel has sent."""
        self._channel.queue_declare(self._queue, passive=True)
        self._connection.process_data_events()

    def sever(self) -> None:
        """Ends the connection as a dying process does, with no AMQP goodbye."""
        self._connection._impl._transport._sock.shutdown(socket.SHUT_RDWR)
        with suppress(pika.exceptions.AMQPConnectionError):
            while self.is_open:
                self._connection.process_data_events(0.1)
        self.buffer.clear()
        self.unacked.clear()

    def _on_delivery(self, _channel: object, method: Any, properties: Any, body: bytes) -> None:  # noqa: ANN401
        count = (properties.headers or {}).get("x-delivery-count", 0)
        self.buffer.append(Delivery(int(body), method.delivery_tag, method.redelivered, count))
        if self._auto_ack:
            self.acked += 1
        else:
            self.unacked.add(method.delivery_tag)


class Broker:
    def __init__(self, port: int, case: Case) -> None:
        self._port = port
        self._case = case
        self._name = f"orders-{uuid.uuid4().hex}"  # of the exchange and of the queue
        self._dead_name = f"{self._name}-dead"
        self._subscriptions: list[Subscription] = []
        self._expected = 0  # the copies that should be somewhere
        self._returned: list[int] = []

        self._connection = _connect(port)
        self._channel = self._connection.channel()
        self._declare()
        if case.producer.confirms:
            self._channel.confirm_delivery()
        else:
            self._channel.add_on_return_callback(
                lambda _channel, _method, _properties, body: self._returned.append(int(body))
            )

    def publish(self, message: Message) -> Mishap | None:
        """Returns the server's refusal, if it made one."""
        properties = pika.BasicProperties(
            delivery_mode=2 if message.persistent else 1,
            expiration=None if message.ttl_ms is None else str(message.ttl_ms),
        )
        self._expected += 1
        refusal = None
        try:
            self._channel.basic_publish(
                self._name,
                message.routing_key,
                str(message.id),
                properties,
                mandatory=self._case.producer.mandatory,
            )
        except pika.exceptions.UnroutableError:
            refusal = Mishap(message.id, "returned")
            self._expected -= 1
        except pika.exceptions.NackError:
            refusal = Mishap(message.id, "nacked")
            if self._case.queue.overflow != "reject-publish-dlx":
                self._expected -= 1
        self.settle()
        self._connection.process_data_events()
        return Mishap(self._returned.pop(), "returned") if self._returned else refusal

    def subscribe(self) -> Subscription:
        consumer = self._case.consumer
        subscription = Subscription(
            self._port, self._name, consumer.prefetch, auto_ack=consumer.ack == "auto"
        )
        self._subscriptions.append(subscription)
        return subscription

    def settle(self) -> None:
        """Waits until the server has done all that follows from what it was sent.

        Acks have no reply and queues act on them later, so a round trip alone proves nothing.
        Instead, every copy has to be accounted for, and none may wait while a consumer has room.
        """
        started = changed = time.monotonic()
        last, rounds = None, 0
        while time.monotonic() < started + SETTLE_LIMIT_S:
            census = self._census()
            if census != last:
                last, rounds, changed = census, 0, time.monotonic()
                continue
            rounds += 1
            found, at_rest = census
            gave_up = rounds >= PATIENCE_ROUNDS and time.monotonic() >= changed + PATIENCE_S
            if at_rest and (found == self._expected or (found < self._expected and gave_up)):
                self._expected = found
                return
            time.sleep(min(0.002 * rounds, 0.03))
        raise TimeoutError(f"{self._expected} copies never came to rest: {last}")

    def close(self) -> tuple[list[Mishap], list[int]]:
        """Returns the dead letters in order, and what is left in the queue or unacked."""
        dead_letters = [
            Mishap(message, headers["x-death"][0]["reason"])
            for message, headers in self._drain(self._dead_name)
        ]
        self._expected -= len(dead_letters)
        for subscription in self._open_subscriptions():
            subscription.sever()
            self.settle()
        left = sorted(message for message, _ in self._drain(self._name))
        self._channel.queue_delete(self._name)
        self._channel.queue_delete(self._dead_name)
        self._connection.close()
        return dead_letters, left

    def _declare(self) -> None:
        queue = self._case.queue
        arguments = {
            "x-queue-type": "quorum" if queue.quorum else "classic",
            "x-message-ttl": queue.ttl_ms,
            "x-max-length": queue.max_length,
            "x-overflow": queue.overflow,
            "x-single-active-consumer": queue.single_active_consumer,
        }
        if queue.quorum:
            limit = queue.delivery_limit
            arguments["x-delivery-limit"] = -1 if limit is None else limit
        if queue.dead_letter_exchange:
            arguments["x-dead-letter-exchange"] = ""
            arguments["x-dead-letter-routing-key"] = self._dead_name
        self._channel.queue_declare(self._dead_name, durable=True)
        self._channel.queue_declare(
            self._name,
            durable=queue.durable,
            arguments={name: value for name, value in arguments.items() if value is not None},
        )
        self._channel.exchange_declare(self._name, queue.exchange_type, auto_delete=True)
        self._channel.queue_bind(self._name, self._name, queue.binding_key)

    def _census(self) -> tuple[int, bool]:
        """The copies that can be found, and whether the queue has nothing more to do about them."""
        # Counting from downstream to upstream may miss a moving copy, but never counts one twice.
        found = self._channel.queue_declare(self._dead_name, passive=True).method.message_count
        listening = self._open_subscriptions()
        for subscription in listening:
            subscription.receive()
        found += sum(each.acked + len(each.unacked) for each in self._subscriptions)
        queue = self._channel.queue_declare(self._name, passive=True).method

        enough = any if self._case.queue.single_active_consumer and listening else all
        dispatched = queue.message_count == 0 or enough(each.is_full for each in listening)
        # A quorum queue leaves consumers on standby out of its count.
        deaths_noticed = queue.consumer_count <= len(listening)
        return found + queue.message_count, dispatched and deaths_noticed

    def _open_subscriptions(self) -> list[Subscription]:
        return [each for each in self._subscriptions if each.is_open]

    def _drain(self, queue: str) -> list[tuple[int, dict[str, Any]]]:
        count = self._channel.queue_declare(queue, passive=True).method.message_count
        deliveries = self._channel.consume(queue, auto_ack=True, inactivity_timeout=SETTLE_LIMIT_S)
        messages = [(int(body), each.headers) for _, each, body in islice(deliveries, count)]
        self._channel.cancel()
        return messages
