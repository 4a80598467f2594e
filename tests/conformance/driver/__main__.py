import argparse
import shutil
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import fields
from functools import partial
from pathlib import Path

from . import generate
from .case import Case, Observations, UnplayableError, simulate
from .play import play
from .server import rabbitmq

WRITTEN_CASES = Path(__file__).parent.parent / "cases"
CASES_AT_ONCE = 6  # each has its own queues, and spends most of its time waiting


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="tests/conformance/run",
        description="Plays every lane of scenario files on a real RabbitMQ and in the simulator.",
        epilog="In a difference, 3*2@2 is message 3, redelivered, x-delivery-count 2, consumer 2.",
    )
    parser.add_argument("files", nargs="*", type=Path, help="play these and nothing else")
    parser.add_argument("--seed", type=int, default=1, help="of the generated files (default 1)")
    parser.add_argument("--generated", type=int, default=50, help="how many (default 50)")
    parser.add_argument("--verbose", action="store_true", help="print what agrees, too")
    parser.add_argument("--build", type=Path, required=True, help=argparse.SUPPRESS)
    return parser.parse_args()


def write_generated(folder: Path, seed: int, count: int) -> list[Path]:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    files = [folder / f"seed-{seed}-case-{number + 1}.toml" for number in range(count)]
    for number, file in enumerate(files, start=1):
        file.write_text(generate.scenario(seed, number))
    return files


def compare(port: int, verbose: bool, lane: tuple[Case, Observations]) -> tuple[bool, list[str]]:
    """Whether the server agrees with the simulator, and the lines to print about it."""
    case, simulated = lane
    try:
        real = play(port, case)
    except Exception as error:  # one broken case must not hide the others' results
        return False, [f"ERROR {case.name}: {error!r}"]
    lines = [f"{'same' if real == simulated else 'DIFFERENT'} {case.name}"]
    for field in fields(Observations):
        on_server, in_model = getattr(real, field.name), getattr(simulated, field.name)
        if on_server != in_model:
            lines += [f"  {field.name}, real:      {on_server}"]
            lines += [f"  {field.name}, simulated: {in_model}"]
        elif verbose and on_server:
            lines += [f"  {field.name}: {on_server}"]
    return real == simulated, lines


def main() -> int:
    arguments = parse_arguments()
    files = arguments.files or [
        *sorted(WRITTEN_CASES.glob("*.toml")),
        *write_generated(arguments.build / "generated-cases", arguments.seed, arguments.generated),
    ]
    lanes = []
    for file in files:
        try:
            lanes += simulate(arguments.build / "bin" / "observe", file)
        except UnplayableError as error:
            print(f"{file}: {error}", file=sys.stderr)
            return 2

    print(f"starting RabbitMQ for {len(lanes)} lanes of {len(files)} files", file=sys.stderr)
    passed = 0
    # The server stops first, which ends any case that an interruption has left running.
    with ThreadPoolExecutor(CASES_AT_ONCE) as pool, rabbitmq() as port:
        for agrees, lines in pool.map(partial(compare, port, arguments.verbose), lanes):
            passed += agrees
            if arguments.verbose or not agrees:
                print(*lines, sep="\n", flush=True)
    print(f"conformance: {passed} passed, {len(lanes) - passed} failed")
    return 0 if passed == len(lanes) else 1


if __name__ == "__main__":
    # Exiting unwinds the stack, which stops the server.
    for stop in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(stop, lambda number, _frame: sys.exit(128 + number))
    sys.exit(main())
