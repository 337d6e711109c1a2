"""Real server processes on loopback: the app, and a throw-away PostgreSQL."""

import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import urllib.error
import urllib.request
import uuid
from contextlib import contextmanager
from pathlib import Path

IS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0
_RUN = f"""
import sys
sys.path.append({str(Path(__file__).parents[2])!r})
import companion.cli, tests.support.head_start
tests.support.head_start.install()
sys.exit(companion.cli.main())
"""
COMMAND = [sys.executable, "-c", _RUN]
_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def clean_environment(**settings):
    inherited = {name: value for name, value in os.environ.items() if "COMPANION_" not in name}
    # So that only the first server has to compile the app.
    inherited.pop("PYTHONDONTWRITEBYTECODE", None)
    return inherited | {f"COMPANION_{name.upper()}": value for name, value in settings.items()}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def eventually(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return found


def call(url, body=None, headers=None):
    """The status and the JSON of a request to the API."""
    data = None if body is None else json.dumps(body).encode()
    request = urllib.request.Request(
        url, data, {"Content-Type": "application/json", **(headers or {})}
    )
    try:
        with _DIRECT.open(request, timeout=40) as response:
            return response.status, json.load(response)
    except urllib.error.HTTPError as error:
        return error.code, json.load(error)


class Server:
    def __init__(self, data, command=COMMAND, arguments=None, **settings):
        self.data, self.port, self.process = Path(data), 0, None
        self.command = [*command, *(arguments or ["serve", "--data", str(data)])]
        self.environment = clean_environment(**{"ratelimit_enabled": "false", **settings})

    def launch(self, **options):
        self.log = self.data.parent / f"server-{uuid.uuid4().hex[:8]}.log"
        with self.log.open("wb") as log:
            self.process = subprocess.Popen(
                [*self.command, "--host", "127.0.0.1", "--port", str(self.port)],
                env=self.environment,
                stdout=log,
                stderr=log,
                **options,
            )
        return self

    def ready(self):
        eventually(lambda: "Ctrl+C" in self.output or self.process.poll() is not None, 60)
        assert self.process.poll() is None, self.output
        self.port = self.port or int(re.search(r"is at http://127.0.0.1:(\d+)", self.output)[1])
        self.url = f"http://127.0.0.1:{self.port}"
        assert call(f"{self.url}/health")[0] == 200
        return self

    def start(self, **options):
        return self.launch(**options).ready()

    @property
    def output(self):
        return self.log.read_text(errors="replace")

    def kill(self):
        self.process.kill()
        self.process.wait()

    def new_game(self, file):
        status, links = call(f"{self.url}/api/games", file)
        assert status == 201, links
        return links


class Postgres:
    @staticmethod
    def programs():
        found = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")) or [shutil.which("initdb")]
        return Path(found[-1]).parent if found[-1] else None

    def __init__(self):
        self.folder, self.port = Path(tempfile.mkdtemp()), free_port()
        if IS_ROOT:
            shutil.chown(self.folder, "postgres")
        self._run("initdb", "--no-sync", "-A", "trust", "-U", "postgres", "-E", "UTF8")
        self.start()

    def _run(self, program, *arguments):
        subprocess.run(
            [self.programs() / program, "-D", self.folder / "data", *arguments],
            user="postgres" if IS_ROOT else None,
            cwd=self.folder,
            check=True,
            stdout=subprocess.DEVNULL,
        )

    def start(self):
        off = " ".join(f"-c {each}=off" for each in ("fsync", "full_page_writes", "autovacuum"))
        options = f"-h 127.0.0.1 -p {self.port} -k {self.folder} {off}"
        self._run("pg_ctl", "-w", "-l", self.folder / "log", "-o", options, "start")

    def stop(self):
        self._run("pg_ctl", "-w", "-m", "fast", "stop")

    @contextmanager
    def paused(self):
        first = (self.folder / "data" / "postmaster.pid").read_text().split()[0]
        os.kill(int(first), signal.SIGSTOP)
        others = subprocess.check_output(["pgrep", "-P", first], text=True).split()
        try:
            for each in others:
                os.kill(int(each), signal.SIGSTOP)
            yield
        finally:
            for each in (*others, first):
                os.kill(int(each), signal.SIGCONT)

    def remove(self):
        self._run("pg_ctl", "-w", "-m", "immediate", "stop")
        shutil.rmtree(self.folder)

    def new_database(self, copy_of="template1"):
        import psycopg

        name, server = f"t{uuid.uuid4().hex}", f"postgres://postgres@127.0.0.1:{self.port}"
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {copy_of}")
        return f"{server}/{name}"
