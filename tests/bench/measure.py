"""Runs AckLab and its peers in turn, and holds the ratios against their targets."""

import argparse
import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

HERE = Path(__file__).parent
MILLION = 1_000_000

type Output = dict[str, Any]


@dataclass(frozen=True)
class Cost:
    cpu_seconds: float
    clock_seconds: float
    peak_bytes: int


@dataclass(frozen=True)
class Work:
    name: str
    command: list[str | Path]
    # A quick run that did less than the whole job must not pass for a fast one.
    is_right: Callable[[Output], bool]


@dataclass(frozen=True)
class Row:
    name: str
    figure: float
    target: float
    higher_is_better: bool = False

    def holds(self) -> bool:
        return self.figure >= self.target if self.higher_is_better else self.figure <= self.target


def run_once(work: Work) -> Cost:
    started = time.perf_counter()
    with subprocess.Popen(work.command, stdout=subprocess.PIPE) as process:
        assert process.stdout is not None
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    elapsed = time.perf_counter() - started
    if process.returncode != 0 or not work.is_right(json.loads(output)):
        sys.exit(f"{work.name}: wrong outcome (status {process.returncode}): {output[:400]!r}")
    return Cost(usage.ru_utime + usage.ru_stime, elapsed, usage.ru_maxrss * 1024)


def least_costs(works: list[Work], rounds: int) -> list[Cost]:
    """The works take turns, and the least of each figure counts, since noise only ever adds."""
    costs: list[list[Cost]] = [[] for _ in works]
    for number in range(1, rounds + 1):
        for work, so_far in zip(works, costs, strict=True):
            print(f"round {number} of {rounds}: {work.name}", file=sys.stderr)
            so_far.append(run_once(work))
    return [
        Cost(
            min(cost.cpu_seconds for cost in all_rounds),
            min(cost.clock_seconds for cost in all_rounds),
            min(cost.peak_bytes for cost in all_rounds),
        )
        for all_rounds in costs
    ]


def repeats_one_in_a_hundred(output: Output, messages: int) -> bool:
    return not output["lost"] and 0.008 <= float(output["duplicates"]) / messages <= 0.012


def peer(name: str, command: list[str | Path], messages: int) -> Work:
    return Work(
        f"{name}, {messages // MILLION}M messages",
        [*command, str(messages), "1"],
        lambda output: repeats_one_in_a_hundred(output, messages),
    )


def reference(acklab: Path, store: str, messages: int) -> Work:
    options = ["--store", store, "--set", f"workload.messages={messages}", "--json"]
    return Work(
        f"acklab --store {store}, {messages // MILLION}M messages",
        [acklab, "run", HERE / "reference.toml", *options],
        lambda output: (
            (output["status"], output["sent"], output["pending"]) == ("drained", messages, [])
            and repeats_one_in_a_hundred(output, messages)
        ),
    )


def verdict(acklab: Path, jobs: int) -> Work:
    return Work(
        f"acklab search --jobs {jobs}",
        [acklab, "search", HERE / "verdict.toml", "--faults", "2", "--jobs", str(jobs), "--json"],
        lambda output: bool(output["verdict"] == "holds"),
    )


def measure(programs: Path, rounds: int) -> list[Row]:
    acklab = programs / "acklab"
    works = [
        peer("floor", [programs / "floor"], MILLION),
        peer("ns-3", [programs / "ns3_model"], MILLION),
        peer("SimPy", [sys.executable, HERE / "simpy_model.py"], MILLION),
        reference(acklab, "memory", MILLION),
        reference(acklab, "sqlite", MILLION),
        reference(acklab, "memory", 10 * MILLION),
        peer("floor", [programs / "floor"], 3 * MILLION),
        verdict(acklab, 1),
        verdict(acklab, 2),
    ]
    costs = least_costs(works, rounds)
    print(f"{'':44}{'CPU s':>8}{'clock s':>9}{'peak MB':>9}")
    for work, cost in zip(works, costs, strict=True):
        print(
            f"{work.name:44}{cost.cpu_seconds:8.2f}{cost.clock_seconds:9.2f}"
            f"{cost.peak_bytes / MILLION:9.0f}"
        )

    floor, ns3, simpy, memory, sqlite, tenfold, long_floor, one_job, two_jobs = costs
    return [
        Row("In memory, over ns-3", memory.cpu_seconds / ns3.cpu_seconds, 1),
        Row("SimPy, over SQLite", simpy.cpu_seconds / sqlite.cpu_seconds, 7, higher_is_better=True),
        Row("On SQLite, over the floor", sqlite.cpu_seconds / floor.cpu_seconds, 15),
        Row("10M messages, over 1M", tenfold.cpu_seconds / memory.cpu_seconds, 12),
        Row("Bytes a message, at 10M", tenfold.peak_bytes / (10 * MILLION), 100),
        Row("The verdict, over the floor at 3M", one_job.cpu_seconds / long_floor.cpu_seconds, 1),
        Row(
            "One job, over two, by the clock",
            one_job.clock_seconds / two_jobs.clock_seconds,
            1.7,
            higher_is_better=True,
        ),
    ]


def main() -> int:
    parser = argparse.ArgumentParser(prog="tests/bench/run", description=__doc__)
    parser.add_argument("--programs", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("--rounds", type=int, default=3, choices=range(1, 10), metavar="N")
    arguments = parser.parse_args()

    rows = measure(arguments.programs, arguments.rounds)
    print()
    for row in rows:
        target = f"at {'least' if row.higher_is_better else 'most'} {row.target:g}"
        print(f"{row.name:44}{row.figure:8.2f}  {target:14}{'holds' if row.holds() else 'MISSED'}")
    return 0 if all(row.holds() for row in rows) else 1


if __name__ == "__main__":
    sys.exit(main())
