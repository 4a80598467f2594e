"""The producer and the consumers of a scenario, acted out against the real server.

Their steps run one at a time in the order of the scenario's clock, and the server comes to rest
between any two. That is the scenario's own order as long as its steps lie further apart than its
network takes. Real time is spent only where the server has a clock of its own: on a TTL.
"""

import heapq
import itertools
import time
from collections import Counter
from collections.abc import Callable
from functools import partial

from .amqp import Broker, Delivery, Subscription
from .case import Case, Fault, Handling, Message, Observations, UnplayableError

STUCK_AFTER = 1000  # handlings of one message
PLAYABLE_FAULTS = {
    ("drop", "publish"),
    ("drop", "publish-ack"),
    ("drop", "ack"),
    ("fail", "handler"),
    ("crash", "before-effect"),
    ("crash", "after-effect"),
    ("crash", "after-ack"),
}


class Stage:
    """What the actors share: the server, the clock, the fault plan and the record."""

    def __init__(self, port: int, case: Case) -> None:
        for fault in case.faults:
            if (fault.verb, fault.site) not in PLAYABLE_FAULTS:
                raise UnplayableError(f"cannot play {fault.verb} at {fault.site}")
        self.case = case
        self.broker = Broker(port, case)
        self.seen = Observations()
        self.handlings: Counter[int] = Counter()
        self.failures: Counter[int] = Counter()  # the application keeps these in its database
        self._arrivals: Counter[tuple[str, int]] = Counter()
        self._now_ms = 0
        self._steps: list[tuple[int, int, Callable[[], None]]] = []
        self._order = itertools.count()

    def after(self, delay_ms: int, step: Callable[[], None]) -> None:
        heapq.heappush(self._steps, (self._now_ms + delay_ms, next(self._order), step))

    def advance(self) -> bool:
        """Runs the next step, unless the run is over."""
        if not self._steps or STUCK_AFTER in self.handlings.values():
            return False
        due_ms, _, step = heapq.heappop(self._steps)
        if self.case.has_ttl:
            time.sleep((due_ms - self._now_ms) / 1000)
        self._now_ms = due_ms
        step()
        self.broker.settle()
        return True

    def fault_at(self, site: str, messages: list[int]) -> Fault | None:
        """Counts one more arrival of each message at the site, and returns what strikes there."""
        points = []
        for message in messages:
            self._arrivals[site, message] += 1
            points.append((message, self._arrivals[site, message]))
        for fault, (message, attempt) in itertools.product(self.case.faults, points):
            is_here = (fault.site, fault.message) == (site, message)
            if is_here and (not fault.attempts or attempt in fault.attempts):
                return fault
        return None


def publish(stage: Stage, message: Message, resends: int = 0) -> None:
    settings = stage.case.producer
    may_resend = settings.confirms and resends != settings.resends
    if not stage.fault_at("publish", [message.id]):
        refusal = stage.broker.publish(message)
        if refusal and may_resend:
            raise UnplayableError("a publish was refused, so producer.resends has to be 0")
        if refusal:
            stage.seen.refused.append(refusal)
        if not stage.fault_at("publish-ack", [message.id]):
            return
    if may_resend:
        stage.after(settings.timeout_ms, partial(publish, stage, message, resends + 1))


class Consumer:
    def __init__(self, stage: Stage, number: int) -> None:
        self._stage = stage
        self._settings = stage.case.consumer
        self._number = number
        self._subscription: Subscription | None = None
        self._is_busy = False
        self._batch: list[Delivery] = []  # finished and not yet acked

    def connect(self) -> None:
        self._subscription = self._stage.broker.subscribe()

    def start_handler_if_free(self) -> None:
        if self._is_busy or not self._subscription or not self._subscription.buffer:
            return
        self._is_busy = True
        delivery = self._subscription.buffer.popleft()
        if self._settings.ack == "before":
            self._ack([delivery])
        self._stage.handlings[delivery.message] += 1
        self._stage.seen.handled.append(
            Handling(delivery.message, self._number, delivery.redelivered, delivery.delivery_count)
        )
        work_ms = self._stage.case.messages[delivery.message].work_ms
        self._stage.after(work_ms, partial(self._end_handler, delivery))

    def _end_handler(self, delivery: Delivery) -> None:
        self._is_busy = False
        if self._crashes_at("before-effect", [delivery]):
            return
        if self._stage.fault_at("handler", [delivery.message]):
            self._answer_failure(delivery)
        elif not self._crashes_at("after-effect", [delivery]):
            self._finish(delivery)

    def _answer_failure(self, delivery: Delivery) -> None:
        settings, failures = self._settings, self._stage.failures
        if settings.on_error == "skip":
            self._finish(delivery)
            return
        failures[delivery.message] += 1
        requeue = (
            settings.on_error == "retry" and failures[delivery.message] != settings.max_attempts
        )
        if not requeue:
            del failures[delivery.message]
        if self._subscription and settings.ack not in ("before", "auto"):
            if settings.requeue_with == "nack":
                self._subscription.nack(delivery, requeue)
            else:
                self._subscription.reject(delivery, requeue)
        self._ack_batch_if_complete()

    def _finish(self, delivery: Delivery) -> None:
        if self._settings.ack == "after-batch":
            self._batch.append(delivery)
            self._ack_batch_if_complete()
            return
        if self._settings.ack in ("after", "contiguous"):
            self._ack([delivery])
        self._crashes_at("after-ack", [delivery])

    def _ack_batch_if_complete(self) -> None:
        """A batch ends when the consumer has nothing more in hand."""
        if self._batch and self._subscription and not self._subscription.buffer:
            batch, self._batch = self._batch, []
            # On a classic queue an ack can overtake a requeue that was sent just before it.
            self._stage.broker.settle()
            self._ack(batch)
            self._crashes_at("after-ack", batch)

    def _ack(self, deliveries: list[Delivery]) -> None:
        if self._stage.fault_at("ack", [delivery.message for delivery in deliveries]):
            # TCP loses nothing but a whole connection.
            self._disconnect()
            self.connect()
        elif self._subscription:
            self._subscription.ack(deliveries[-1], multiple=len(deliveries) > 1)
        self._stage.broker.settle()

    def _crashes_at(self, step: str, deliveries: list[Delivery]) -> bool:
        fault = self._stage.fault_at(step, [delivery.message for delivery in deliveries])
        if fault:
            self._disconnect()
            if fault.down_ms is not None:
                self._stage.after(fault.down_ms, self.connect)
        return fault is not None

    def _disconnect(self) -> None:
        if self._subscription:
            self._subscription.sever()
        self._subscription = None
        self._batch.clear()
        self._stage.broker.settle()


def play(port: int, case: Case) -> Observations:
    stage = Stage(port, case)
    consumers = [Consumer(stage, number + 1) for number in range(case.consumer.count)]
    for consumer in consumers:
        stage.after(case.consumer.start_ms, consumer.connect)
    for message in case.messages.values():
        stage.after(message.due_ms, partial(publish, stage, message))
    while stage.advance():
        for consumer in consumers:
            consumer.start_handler_if_free()
    stage.seen.dead_letters, stage.seen.left = stage.broker.close()
    return stage.seen
