"""A throwaway RabbitMQ node that listens on loopback only."""

import os
import signal
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

HOST = "127.0.0.1"
START_LIMIT_S = 120


@contextmanager
def rabbitmq() -> Iterator[int]:
    """Yields the node's AMQP port. On the way out its processes and its data are gone."""
    amqp_port, epmd_port, distribution_port = _free_ports(3)
    with tempfile.TemporaryDirectory(prefix="acklab-rabbitmq-") as folder:
        data = Path(folder)
        (data / "rabbitmq.conf").write_text(
            f"listeners.tcp.1 = {HOST}:{amqp_port}\ndistribution.listener.interface = {HOST}\n"
        )
        (data / "enabled_plugins").write_text("[].\n")
        # Nothing else is inherited, so that the user's own RabbitMQ settings cannot leak in.
        environment = {
            "PATH": os.environ["PATH"],
            "HOME": folder,
            "LANG": "C.UTF-8",
            "ERL_EPMD_ADDRESS": HOST,
            "ERL_EPMD_PORT": str(epmd_port),
            "RABBITMQ_NODENAME": "rabbit@localhost",
            "RABBITMQ_DIST_PORT": str(distribution_port),
            "RABBITMQ_CONF_ENV_FILE": f"{data}/rabbitmq-env.conf",
            "RABBITMQ_CONFIG_FILE": f"{data}/rabbitmq.conf",
            "RABBITMQ_ENABLED_PLUGINS_FILE": f"{data}/enabled_plugins",
            "RABBITMQ_MNESIA_BASE": f"{data}/db",
            "RABBITMQ_LOG_BASE": f"{data}/log",
            "RABBITMQ_PID_FILE": f"{data}/pid",
            # The +sbwt flags stop idle schedulers from spinning on the cores that clients need.
            "RABBITMQ_SERVER_ADDITIONAL_ERL_ARGS": "-kernel inet_dist_use_interface {127,0,0,1}"
            " +sbwt none +sbwtdcpu none +sbwtdio none",
        }
        # Left to itself, Erlang would start a port mapper as a daemon that outlives it.
        with (
            _serving(["epmd", "-port", str(epmd_port)], epmd_port, environment, data),
            _serving(["rabbitmq-server"], amqp_port, environment, data),
        ):
            yield amqp_port


def _free_ports(count: int) -> list[int]:
    with ExitStack() as stack:
        listeners = [stack.enter_context(socket.create_server((HOST, 0))) for _ in range(count)]
        return [listener.getsockname()[1] for listener in listeners]


@contextmanager
def _serving(
    command: list[str], port: int, environment: dict[str, str], data: Path
) -> Iterator[None]:
    log = data / f"{command[0]}.log"
    with log.open("w") as output:
        process = subprocess.Popen(
            command,
            cwd=data,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            start_new_session=True,
        )
    try:
        deadline = time.monotonic() + START_LIMIT_S
        while not _is_listening(port):
            if process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"{command[0]} did not start:\n{log.read_text()}")
            time.sleep(0.1)
        yield
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0
