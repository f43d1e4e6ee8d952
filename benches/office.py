"""A throwaway installation for benchmarks. Needs `psycopg`."""

from __future__ import annotations

import gzip
import json
import os
import shutil
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import psycopg


def load_corpus(file: Path) -> list[dict[str, str]]:
    with gzip.open(file, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def wait_until(holds: Callable[[], object], every: float = 0.02, patience: float = 1800) -> None:
    deadline = time.monotonic() + patience
    while not holds():
        if time.monotonic() > deadline:
            raise TimeoutError(holds)
        time.sleep(every)


class Office:
    """What `docroute init` makes, with the people whom the starter rules name."""

    def __init__(self, program: Path, home: Path) -> None:
        self.program, self.home, self.inbox = program.resolve(), home, home / "inbox"
        self.port = free_port()
        self.db: psycopg.Connection[tuple[Any, ...]] | None = None
        self.run("init", ".")
        self.configure("")
        for login in ("head", "secretary", "methodist", "researcher", "tutor"):
            self.run("people", "add", login, "--role", "admin" if login == "head" else "member")

    def configure(self, settings: str) -> None:
        web = f'[web]\nlisten = "127.0.0.1:{self.port}"'
        (self.home / "docroute.toml").write_text(f"{settings}\n{web}\n[[inbox]]\n")

    def run(self, *arguments: str | Path) -> str:
        command = [self.program, *arguments]
        return subprocess.run(command, cwd=self.home, check=True, stdout=subprocess.PIPE, text=True).stdout

    def log(self) -> str:
        return (self.home / "log").read_text()

    def sql(self, query: str) -> Any:
        """The first value that a query gives, if any. The daemon must be running."""
        assert self.db
        cursor = self.db.execute(query)
        row = cursor.fetchone() if cursor.description else None
        return row[0] if row else None

    @contextmanager
    def running(self) -> Iterator[subprocess.Popen[bytes]]:
        with (self.home / "log").open("w") as log:
            daemon = subprocess.Popen([self.program, "run"], cwd=self.home, stdout=log, stderr=log)
        try:
            wait_until(lambda: "docroute is running" in self.log(), every=0.005, patience=60)
            host = str(self.home / "data/postgres")
            with psycopg.connect(host=host, user="docroute", dbname="postgres", autocommit=True) as self.db:
                yield daemon
        finally:
            daemon.terminate()
            daemon.wait()


@contextmanager
def new_office(program: Path) -> Iterator[Office]:
    # /tmp is often in memory, where fsync costs nothing.
    with tempfile.TemporaryDirectory(dir=os.environ.get("TMPDIR", "/var/tmp")) as home:
        yield Office(program, Path(home))


@contextmanager
def rabbitmq() -> Iterator[str]:
    """Runs Debian's RabbitMQ on loopback, and gives its URL."""
    port, names_port = free_port(), free_port()
    with tempfile.TemporaryDirectory(dir="/var/tmp") as home:
        paths = ("CONF_ENV_FILE", "CONFIG_FILE", "ENABLED_PLUGINS_FILE", "MNESIA_BASE", "LOG_BASE")
        settings = {f"RABBITMQ_{name}": f"{home}/{name}" for name in paths} | {
            "HOME": home,
            "ERL_EPMD_PORT": str(names_port),
            "RABBITMQ_NODENAME": "bench@localhost",
            "RABBITMQ_NODE_IP_ADDRESS": "127.0.0.1",
            "RABBITMQ_NODE_PORT": str(port),
            "RABBITMQ_DIST_PORT": str(free_port()),
            "RABBITMQ_SERVER_ADDITIONAL_ERL_ARGS": "-kernel inet_dist_use_interface {127,0,0,1}",
        }
        names = subprocess.Popen(
            [shutil.which("epmd") or "epmd", "-address", "127.0.0.1", "-port", str(names_port)]
        )
        script = "/usr/lib/rabbitmq/bin/rabbitmq-server"
        server = subprocess.Popen([script], env=os.environ | settings, cwd=home, stdout=subprocess.DEVNULL)

        def listens() -> bool:
            with socket.socket() as probe:
                return probe.connect_ex(("127.0.0.1", port)) == 0

        try:
            wait_until(listens, every=0.2, patience=120)
            yield f"amqp://127.0.0.1:{port}"
        finally:
            for process in (server, names):
                process.terminate()
                process.wait()
